kernel void run(global const float *matrix, global const float *bias, global float *out, int count, int columns,
                global const void *config)
{
    int first = get_global_id(0) * 4;
    for (int i = first; i < first + 4; i++)
        if (i < count)
            out[i] = matrix[i] + bias[i % columns];
}
