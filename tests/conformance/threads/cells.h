// Each kernel of these cases leaves its results in zeroed cells, of which a line shows the first few and a digest.
#include <stdio.h>

const unsigned FULL = 0xffffffffu;
const int CELLS = 4096;

inline int *fresh_cells()
{
    static int *cells;
    if (!cells)
        cudaMallocManaged(&cells, CELLS * sizeof *cells);
    cudaMemset(cells, 0, CELLS * sizeof *cells);
    return cells;
}

inline void show(const char *name, const int *cells)
{
    cudaError_t error = cudaDeviceSynchronize();
    unsigned digest = 0;
    for (int i = 0; !error && i < CELLS; i++)
        digest = digest * 1000003 + cells[i];
    if (error)
        printf("%s: %s\n", name, cudaGetErrorName(error));
    else
        printf("%s: %d %d %d %d ... %08x\n", name, cells[0], cells[1], cells[2], cells[3], digest);
}

#define RUN(kernel, grid, block, ...) \
    do { \
        int *cells = fresh_cells(); \
        kernel<<<grid, block>>>(cells, ##__VA_ARGS__); \
        show(#kernel, cells); \
    } while (0)
