// Gathers 12288 rows of a 100000 x 128 table, one thread per row.
#include "bench.cuh"

template <typename Data, typename Index>
__global__ void gather(Data *input, Index *index, Data *output, uint32_t width, uint32_t rows)
{
    int32_t out_row = blockIdx.x * blockDim.x + threadIdx.x;
    uint32_t in_row = index[out_row];
    for (int32_t col = 0; col < width; col++) {
        int from = in_row * width + col;
        int to = out_row * width + col;
        output[to] = input[from];
    }
}

int main()
{
    const uint32_t height = 100000, width = 128, rows = 12288;
    float *input = random_reals(height * width, 1);
    uint32_t *index = random_integers<uint32_t>(rows, 2, height);
    float *output = zeroed_result(rows * width);
    MEASURE(gather, 48, 256, input, index, output, width, rows);
}
