kernel void run(global const float *points, global const float *centres, global int *labels, int n, int k, int dimensions)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    float best = INFINITY;
    int label = 0;
    for (int c = 0; c < k; c++) {
        float distance = 0.0f;
        for (int d = 0; d < dimensions; d++) {
            float difference = points[i * dimensions + d] - centres[c * dimensions + d];
            distance += difference * difference;
        }
        if (distance < best) {
            best = distance;
            label = c;
        }
    }
    labels[i] = label;
}
