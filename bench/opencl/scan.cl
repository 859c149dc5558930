kernel void run(global const unsigned *in, global unsigned *out, int n)
{
    local unsigned sums[256];
    int tid = get_local_id(0), i = get_global_id(0);
    sums[tid] = i < n ? in[i] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int distance = 1; distance < get_local_size(0); distance *= 2) {
        unsigned earlier = 0;
        if (tid >= distance)
            earlier = sums[tid - distance];
        barrier(CLK_LOCAL_MEM_FENCE);
        sums[tid] += earlier;
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (i < n)
        out[i] = sums[tid];
}
