kernel void run(global const float *a, global const float *b, global const float *c, global float *out, int count)
{
    int first = get_global_id(0) * 4;
    for (int i = first; i < first + 4; i++)
        if (i < count)
            out[i] = fmax(a[i] * b[i], c[i]);
}
