kernel void run(global const float *a, global const float *b, global float *c, int n)
{
    local float tile_a[64][16];
    local float tile_b[16][64];
    int tx = get_local_id(0), ty = get_local_id(1), tid = ty * 16 + tx;
    int top = get_group_id(1) * 64, left = get_group_id(0) * 64;
    float sums[4][4] = {{0.0f}};
    for (int t = 0; t < n; t += 16) {
        for (int i = tid; i < 64 * 16; i += 256) {
            tile_a[i / 16][i % 16] = a[(top + i / 16) * n + t + i % 16];
            tile_b[i / 64][i % 64] = b[(t + i / 64) * n + left + i % 64];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int k = 0; k < 16; k++) {
            float column[4], row[4];
            for (int i = 0; i < 4; i++)
                column[i] = tile_a[ty * 4 + i][k];
            for (int j = 0; j < 4; j++)
                row[j] = tile_b[k][tx * 4 + j];
            for (int i = 0; i < 4; i++)
                for (int j = 0; j < 4; j++)
                    sums[i][j] += column[i] * row[j];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    for (int i = 0; i < 4; i++)
        for (int j = 0; j < 4; j++)
            c[(top + ty * 4 + i) * n + left + tx * 4 + j] = sums[i][j];
}
