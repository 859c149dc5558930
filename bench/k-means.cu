// The nearest centre to each point.
#include "bench.cuh"

__global__ void nearest(const float *points, const float *centres, int *labels, int n, int k, int dimensions)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    float best = INFINITY;
    int label = 0;
    for (int c = 0; c < k; c++) {
        float distance = 0.0f;
        for (int d = 0; d < dimensions; d++) {
            float difference = points[i * dimensions + d] - centres[c * dimensions + d];
            distance += difference * difference;
        }
        if (distance < best) {
            best = distance;
            label = c;
        }
    }
    labels[i] = label;
}

int main()
{
    const int n = 100000, k = 32, dimensions = 16;
    float *points = random_reals(n * dimensions, 1), *centres = random_reals(k * dimensions, 2);
    int *labels = zeroed_result<int>(n);
    MEASURE(nearest, blocks_for(n, 256), 256, points, centres, labels, n, k, dimensions);
}
