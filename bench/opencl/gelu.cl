float activate(float x)
{
    return 0.5f * x * (1.0f + tanh(0.7978846f * (x + 0.044715f * x * x * x)));
}

kernel void run(global const float4 *in, global float4 *out, int n)
{
    for (int i = get_global_id(0); i < n; i += get_local_size(0) * get_num_groups(0)) {
        float4 v = in[i];
        v.x = activate(v.x);
        v.y = activate(v.y);
        v.z = activate(v.z);
        v.w = activate(v.w);
        out[i] = v;
    }
}
