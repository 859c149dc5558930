// Undefined values are reported at the read that gave them, however far they travel before they are used.
// flags: --check=all
// status: 86
__device__ float twice(float x) { return 2 * x; }

__global__ void global(const float *unset, const float4 *vectors, int *count, float *out)
{
    float partly = unset[1];
    out[0] = partly;
    atomicAdd(count, 1);
    float4 v = vectors[0];
    v.x *= 2;
    reinterpret_cast<float4 *>(out)[1] = v;
}

__global__ void shared(float *out)
{
    __shared__ float source[32], staged[32];
    staged[threadIdx.x] = source[threadIdx.x];
    __syncthreads();
    float moved = __shfl_xor_sync(~0u, twice(staged[31 - threadIdx.x]), 1);
    out[threadIdx.x] = moved > 0 ? 1 : -1;
}

__global__ void locals(float *out, int n)
{
    float sum, items[4];
    int index, limit;
    float *pointer;
    for (int i = 0; i < n; i++)
        sum += i;
    out[0] = sum;
    items[0] = 1;
    out[1] = items[n];
    out[index] = 2;
    if (limit > n)
        out[2] = 3;
    *pointer = 4;
}

int main()
{
    float one = 1, *unset, *copy, *out;
    int *count;
    cudaMalloc(&unset, 32);
    cudaMalloc(&copy, 32);
    cudaMalloc(&out, 128);
    cudaMalloc(&count, sizeof(int));
    cudaMemcpy(unset, &one, sizeof one, cudaMemcpyHostToDevice);
    cudaMemcpy(copy, unset, 32, cudaMemcpyDeviceToDevice);
    cudaMemset(count, 0, 1);
    global<<<1, 1>>>(copy, reinterpret_cast<float4 *>(copy + 4), count, out);
    shared<<<1, 32>>>(out);
    locals<<<1, 1>>>(out, 2);
    cudaDeviceReset();
}
