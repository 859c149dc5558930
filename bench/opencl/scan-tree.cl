kernel void run(global const unsigned *in, global unsigned *out)
{
    local unsigned sums[512];
    int tid = get_local_id(0), start = get_group_id(0) * 512, distance = 1;
    sums[2 * tid] = in[start + 2 * tid];
    sums[2 * tid + 1] = in[start + 2 * tid + 1];
    for (int pairs = 256; pairs > 0; pairs /= 2, distance *= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (tid < pairs)
            sums[distance * (2 * tid + 2) - 1] += sums[distance * (2 * tid + 1) - 1];
    }
    if (tid == 0)
        sums[511] = 0;
    for (int pairs = 1; pairs < 512; pairs *= 2) {
        distance /= 2;
        barrier(CLK_LOCAL_MEM_FENCE);
        if (tid < pairs) {
            int left = distance * (2 * tid + 1) - 1, right = distance * (2 * tid + 2) - 1;
            unsigned carried = sums[left];
            sums[left] = sums[right];
            sums[right] += carried;
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    out[start + 2 * tid] = sums[2 * tid];
    out[start + 2 * tid + 1] = sums[2 * tid + 1];
}
