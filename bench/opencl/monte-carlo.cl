float next_uniform(unsigned *state)
{
    *state ^= *state << 13;
    *state ^= *state >> 17;
    *state ^= *state << 5;
    return (*state >> 8) * (1.0f / 16777216.0f);
}

kernel void run(global unsigned *hits, int samples)
{
    unsigned id = get_global_id(0);
    unsigned state = id * 2654435761u + 1, inside = 0;
    for (int i = 0; i < samples; i++) {
        float x = next_uniform(&state), y = next_uniform(&state);
        if (x * x + y * y <= 1.0f)
            inside++;
    }
    atomic_add(hits, inside);
}
