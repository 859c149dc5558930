// Reduce, Cumsum and Sort agree with the standard library in blocks of any shape, and back to back.
#include <algorithm>
#include <numeric>
#include <simt/compute.h>
#include <stdio.h>

using Add = kps::AddFunctor<int>;

struct Arrays {
    int in[2048], along_x[2048], along_y[2048], sums[2048], ascending[2048], descending[2048], origins[2048];
};

// Each row of the block has 2 * blockDim.x values.
__global__ void primitives(Arrays *a)
{
    const int width = blockDim.x, row = threadIdx.y * 2 * width;
    auto store = [=](int *to, const int *reg) { kps::WriteData<int, int, 2, 1>(to + row, reg, 0, 0, width, 0); };
    int in[2], out[2], positions[2] = {int(threadIdx.x), int(threadIdx.x) + width}, origins[2];
    kps::ReadData<int, int, 2, 1>(in, a->in + row, 0, 0, width, 0);
    for (int along_x = 0; along_x < 2; along_x++) {
        kps::Init<int, 2>(out, in, 2);
        kps::Reduce<int, 2, 1, Add, kps::details::kGlobalMode>(out, in, Add(), along_x);
        store(along_x ? a->along_x : a->along_y, out);
    }
    kps::Cumsum<int, int>(out, in, Add());
    store(a->sums, out);
    kps::Sort<int, int>(out, in, 0, 1);
    store(a->ascending, out);
    kps::Sort<int, int, int>(out, origins, in, positions, 1, 0);
    store(a->descending, out);
    store(a->origins, origins);
}

int count_wrong(const Arrays &a, int width, int height)
{
    int wrong = 0;
    for (int row = 0; row < 2 * width * height; row += 2 * width) {
        std::vector<int> sorted(a.in + row, a.in + row + 2 * width), seen(2 * width);
        std::sort(sorted.begin(), sorted.end());
        for (int i = 0, sum = 0; i < 2 * width; i++) {
            const int *half = a.in + row + i / width * width;
            int column = 0;
            for (int y = 0; y < height; y++)
                column += a.in[y * 2 * width + i];
            wrong += a.along_x[row + i] != std::accumulate(half, half + width, 0) || a.along_y[row + i] != column;
            wrong += a.sums[row + i] != (sum += a.in[row + i]);
            wrong += a.ascending[row + i] != sorted[i] || a.descending[row + i] != sorted[2 * width - 1 - i];
            wrong += a.in[row + a.origins[row + i]] != a.descending[row + i] || seen[a.origins[row + i]]++;
        }
    }
    return wrong;
}

int main()
{
    Arrays *a;
    cudaMallocManaged(&a, sizeof *a);
    const dim3 blocks[] = {1, 2, 3, 31, 33, 64, 100, 512, 777, {5, 7}, {48, 3}, {16, 64}};
    for (dim3 block : blocks) {
        for (int &value : a->in)
            value = rand() % 1000 - 500;
        primitives<<<1, block>>>(a);
        if (cudaDeviceSynchronize() != cudaSuccess)
            return 1;
        printf("%u x %u: %d wrong\n", block.x, block.y, count_wrong(*a, block.x, block.y));
    }
}
