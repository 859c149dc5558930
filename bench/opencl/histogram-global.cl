kernel void run(global const float *values, global unsigned *bins, int n, int bin_count)
{
    int i = get_global_id(0);
    if (i < n)
        atomic_add(&bins[(int)(values[i] * bin_count)], 1u);
}
