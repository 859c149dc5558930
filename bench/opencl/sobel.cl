int grey(global const unsigned char *image, int i)
{
    return (77 * image[3 * i] + 150 * image[3 * i + 1] + 29 * image[3 * i + 2]) >> 8;
}

kernel void run(global const unsigned char *image, global unsigned char *edges, int width, int height)
{
    int x = get_global_id(0);
    int y = get_global_id(1);
    if (x < 1 || y < 1 || x >= width - 1 || y >= height - 1)
        return;
    int i = y * width + x, across = 0, down = 0;
    for (int k = -1; k <= 1; k++) {
        int weight = k == 0 ? 2 : 1;
        across += weight * (grey(image, i + k * width + 1) - grey(image, i + k * width - 1));
        down += weight * (grey(image, i + width + k) - grey(image, i - width + k));
    }
    int strength = abs(across) + abs(down);
    edges[i] = strength > 255 ? 255 : strength;
}
