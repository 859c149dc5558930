__constant__ float first[10000];
__constant__ float second[10000];

struct Table {
    char bytes[40000];
};

__global__ void by_value(Table table, float *out) { *out = table.bytes[0] + first[0] + second[0]; }

__global__ void tiled(float *out)
{
    __shared__ float tile[128][128];
    tile[0][threadIdx.x] = 1;
    __syncthreads();
    *out = tile[0][0];
}

int main()
{
    by_value<<<1, 1>>>({}, nullptr);
    tiled<<<1, 1>>>(nullptr);
}
