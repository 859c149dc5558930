kernel void run(global const unsigned *in, global unsigned *out)
{
    local unsigned keys[512];
    unsigned tid = get_local_id(0), i = get_global_id(0);
    keys[tid] = in[i];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (unsigned run = 2; run <= get_local_size(0); run *= 2)
        for (unsigned distance = run / 2; distance > 0; distance /= 2) {
            unsigned partner = tid ^ distance;
            if (partner > tid) {
                unsigned mine = keys[tid], theirs = keys[partner];
                if ((mine > theirs) == ((tid & run) == 0)) {
                    keys[tid] = theirs;
                    keys[partner] = mine;
                }
            }
            barrier(CLK_LOCAL_MEM_FENCE);
        }
    out[i] = keys[tid];
}
