// A dense matrix times a vector, one thread per row.
#include "bench.cuh"

__global__ void matrix_vector(const float *matrix, const float *x, float *y, int rows, int columns)
{
    int row = blockIdx.x * blockDim.x + threadIdx.x;
    if (row < rows) {
        float sum = 0.0f;
        for (int k = 0; k < columns; k++)
            sum += matrix[row * columns + k] * x[k];
        y[row] = sum;
    }
}

int main()
{
    const int rows = 4000, columns = 1024;
    float *matrix = random_reals(rows * columns, 1), *x = random_reals(columns, 2), *y = zeroed_result(rows);
    MEASURE(matrix_vector, blocks_for(rows, 100), 100, matrix, x, y, rows, columns);
}
