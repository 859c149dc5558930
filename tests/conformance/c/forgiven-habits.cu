// What C++ leaves undefined, but programs do and get away with under nvcc.
struct Matrix {
    float at[2][3];
};
struct Point {
    float xyz[3], w;
};
struct Rows {
    float numbers[4], *rows[2];
    __host__ __device__ Rows() : numbers{}, rows{numbers, numbers + 2} {}
};
struct Cursor {
    long first = 0, second = 0, *at = &first;
    Cursor() = default;
    Cursor(const Cursor &) = delete;
    Cursor(Cursor &&) = default;
};
struct Node {
    Node *next;
    __noinline__ int length() { return this ? 1 + next->length() : 0; }
};

__host__ __device__ __noinline__ float flat_sum(int count)
{
    Matrix m = {};
    for (int i = 0; i < count; i++)
        m.at[0][i] = i;
    Point p = {{10, 20, 30}, 40};
    float sum = m.at[1][2];
    for (int i = 0; i < count - 2; i++)
        sum += p.xyz[i];
    return sum;
}

__host__ __device__ Rows identity()
{
    Rows result;
    result.rows[0][0] = result.rows[1][1] = 1;
    return result;
}

__host__ __device__ bool keeps_its_rows()
{
    Rows made = identity();
    Cursor cursor = [] { return Cursor(); }();
    return cursor.at == &cursor.first && made.rows[1] == made.numbers + 2 && made.rows[1][1] == 1;
}

__global__ void kernel(int count)
{
    __shared__ int tile[2][4];
    tile[0][threadIdx.x] = threadIdx.x;
    __syncthreads();
    if (threadIdx.x == 0)
        printf("%g %d %d\n", flat_sum(count), tile[1][3], keeps_its_rows());
}

int main(int argc, char **)
{
    Node last = {}, first = {&last};
    printf("%g %lu %d %d\n", flat_sum(5 + argc), (unsigned long)(-1.5 - argc), first.length(), keeps_its_rows());
    kernel<<<1, 8>>>(5 + argc);
    cudaDeviceSynchronize();
}
