// simt::gather on rows of every kind of width, with bad indices and bad arguments.
#include <simt/gather.h>
#include <stdio.h>
#include <vector>

struct Odd {
    char bytes[3];
};

// Every third index is replaced by `bad`, unless that is 0.
template <class T, class Index> void check(size_t rows, size_t width, size_t count, Index bad = 0)
{
    const size_t row_bytes = width * sizeof(T);
    char *in, *out;
    Index *index;
    cudaMallocManaged(&in, rows * row_bytes + 1);
    cudaMallocManaged(&out, (count + 1) * row_bytes + 1);
    cudaMallocManaged(&index, (count + 1) * sizeof(Index));
    for (size_t i = 0; i < rows * row_bytes; i++)
        in[i] = i % 251 + i / 251;
    memset(out, 0, (count + 1) * row_bytes);
    for (size_t i = 0; i < count; i++)
        index[i] = bad && i % 3 == 1 ? bad : rand() % rows;

    cudaError_t error = simt::gather((T *)out, (const T *)in, index, rows, width, count);
    if (!error)
        error = cudaDeviceSynchronize();
    std::vector<char> untouched(row_bytes + 1);
    int wrong = 0;
    for (size_t i = 0; i <= count; i++) {
        const char *expected = i < count && size_t(index[i]) < rows ? in + index[i] * row_bytes : untouched.data();
        wrong += memcmp(out + i * row_bytes, expected, row_bytes) != 0;
    }
    printf("%zu rows of %zu bytes: %d wrong, %s\n", count, row_bytes, wrong, cudaGetErrorName(error));
    cudaFree(in);
    cudaFree(out);
    cudaFree(index);
}

// Only the rows that are asked for are ever touched, so this takes little memory.
void check_huge_table()
{
    const size_t width = 128, rows = (size_t(5) << 30) / (width * sizeof(float));
    unsigned wanted[] = {0, unsigned(rows - 1), 1 << 22, 1 << 23}, *index;
    float *table, *out;
    cudaMallocManaged(&table, rows * width * sizeof(float));
    cudaMallocManaged(&out, 4 * width * sizeof(float));
    cudaMallocManaged(&index, sizeof wanted);
    for (int i = 0; i < 4; i++) {
        index[i] = wanted[i];
        table[wanted[i] * width + width - 1] = i + 1;
    }
    simt::gather(out, table, index, rows, width, 4);
    cudaDeviceSynchronize();
    printf("5 GiB: %g %g %g %g\n", out[width - 1], out[2 * width - 1], out[3 * width - 1], out[4 * width - 1]);
    cudaFree(table);
}

int main()
{
    check<char, unsigned char>(200, 1, 5000);
    check<float, int>(1000, 1, 5000);
    check<short, int>(1000, 4, 1025);
    check<double, size_t>(1000, 2, 77);
    check<Odd, short>(300, 7, 1000);
    check<float, int>(100, 128, 300);
    check<float, int>(3, 200001, 4);
    check<float, int>(10, 0, 10);
    check<float, int>(10, 3, 0);
    check<float, int>(10, 1, 50, 10);
    check<float, int>(10, 40, 50, -1);
    check<float, long>(10, 40, 50, 1L << 32);
    check<float, int>(10, 40, 50);
    check_huge_table();

    cudaGetLastError();
    float *some;
    cudaMalloc(&some, 64);
    printf("null: %s\n", cudaGetErrorName(simt::gather(some, some, (int *)nullptr, 1, 1, 1)));
    printf("overflow: %s\n", cudaGetErrorName(simt::gather(some, some, (int *)some, 1L << 40, 1L << 40, 1)));
    return cudaGetLastError();
}
