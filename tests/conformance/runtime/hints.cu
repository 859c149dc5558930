// Calls that only tune a GPU check their arguments and change nothing.
#include <stdio.h>

int main()
{
    cudaStream_t stream;
    cudaStreamCreate(&stream);
    cudaStreamAttrValue value = {};
    cudaMalloc(&value.accessPolicyWindow.base_ptr, 4096);
    value.accessPolicyWindow.num_bytes = 4096;
    value.accessPolicyWindow.hitProp = cudaAccessPropertyPersisting;
    printf("window: %d", cudaStreamSetAttribute(stream, cudaStreamAttributeAccessPolicyWindow, &value));
    value.accessPolicyWindow.num_bytes = 1UL << 40;
    printf(" %d", cudaStreamSetAttribute(stream, cudaStreamAttributeAccessPolicyWindow, &value));
    cudaStreamGetAttribute(stream, cudaStreamAttributeAccessPolicyWindow, &value);
    printf(" %zu", value.accessPolicyWindow.num_bytes);
    printf(" %d\n", cudaCtxResetPersistingL2Cache());

    cudaMemPool_t pool;
    cudaDeviceGetDefaultMemPool(&pool, 0);
    cudaMemAccessDesc access = {{cudaMemLocationTypeDevice, 0}, cudaMemAccessFlagsProtReadWrite};
    printf("pool: %d", cudaMemPoolSetAccess(pool, &access, 1));
    printf(" %d\n", cudaMemPoolTrimTo(pool, 0));

    int rank;
    printf("peer: %d\n", cudaDeviceGetP2PAttribute(&rank, cudaDevP2PAttrPerformanceRank, 0, 0));
}
