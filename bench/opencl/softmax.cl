kernel void run(global const float *in, global float *out, int columns)
{
    local float partial[256];
    int tid = get_local_id(0), start = get_group_id(0) * columns;
    float largest = -INFINITY;
    for (int i = tid; i < columns; i += get_local_size(0))
        largest = fmax(largest, in[start + i]);
    partial[tid] = largest;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int s = get_local_size(0) / 2; s > 0; s /= 2) {
        if (tid < s)
            partial[tid] = fmax(partial[tid], partial[tid + s]);
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    largest = partial[0];
    barrier(CLK_LOCAL_MEM_FENCE);

    float sum = 0.0f;
    for (int i = tid; i < columns; i += get_local_size(0)) {
        float power = exp(in[start + i] - largest);
        out[start + i] = power;
        sum += power;
    }
    partial[tid] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int s = get_local_size(0) / 2; s > 0; s /= 2) {
        if (tid < s)
            partial[tid] += partial[tid + s];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    for (int i = tid; i < columns; i += get_local_size(0))
        out[start + i] /= partial[0];
}
