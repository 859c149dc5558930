// A matrix in compressed rows times a vector, one thread per row. Rows have 1 to 32 elements.
#include "bench.cuh"

__global__ void sparse(const int *starts, const int *columns, const float *values, const float *x, float *y, int rows)
{
    int row = blockIdx.x * blockDim.x + threadIdx.x;
    if (row < rows) {
        float sum = 0.0f;
        for (int j = starts[row]; j < starts[row + 1]; j++)
            sum += values[j] * x[columns[j]];
        y[row] = sum;
    }
}

int main()
{
    const int rows = 200000;
    uint32_t seed = 1;
    int count = 0;
    int *starts = filled<int>(rows + 1, [&](size_t row) { return row ? count += 1 + (next_random(&seed) >> 19) : 0; });
    int *columns = random_integers<int>(count, 2, rows);
    float *values = random_reals(count, 3), *x = random_reals(rows, 4), *y = zeroed_result(rows);
    MEASURE(sparse, blocks_for(rows, 128), 128, starts, columns, values, x, y, rows);
}
