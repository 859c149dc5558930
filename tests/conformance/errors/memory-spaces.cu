// Spaces where CUDA allows none.
__shared__ __constant__ int both;
__global__ void has_constant() { __constant__ int table[4]; }
void on_host() { __device__ int total; }
__device__ void twice();
__global__ void twice() {}
constexpr __global__ void folded() {}
__global__ void moves(int &&value);
__device__ int main() {}
