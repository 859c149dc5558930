// Row loops of every kind that a warp may take together, and of kinds that it must not, against the same code on the
// host. Each runs at several widths and alignments, with whole and ragged warps.
#include <cuda_fp16.h>
#include <stdio.h>
#include <vector>

enum { ROWS = 150, WIDEST = 132, SIZE = 4 * (ROWS + 2) * WIDEST };

struct Job {
    float *out, *in, *other;
    int *index;
    int width;
};

struct Point {
    float x, y, z;
};

#define ROW_LOOP(Name, ...) \
    struct Name { \
        static const char *name() { return #Name; } \
        __host__ __device__ static void run(int row, float *out, float *in, float *other, int *index, int width) \
        { \
            __VA_ARGS__ \
        } \
    };
#define COLUMNS for (int c = 0; c < width; c++)

// clang-format off
ROW_LOOP(Gather, COLUMNS out[row * width + c] = in[index[row] * width + c];)
ROW_LOOP(Scatter, float *to = out + index[row] * width; COLUMNS to[c] = in[row * width + c] + c;)
ROW_LOOP(Scale, COLUMNS out[row * width + c] = in[row * width + c] * other[row] - other[c] + row;)
ROW_LOOP(InPlace, COLUMNS out[row * width + c] *= 3;)
ROW_LOOP(TwoStores, COLUMNS { float x = in[row * width + c]; out[row * width + c] = x; other[row * width + c] = -x; })
ROW_LOOP(SamePlace, float *again = out + index[0] / ROWS; COLUMNS { out[row * width + c] = 1; again[row * width + c] = 2; })
ROW_LOOP(ReadBack, COLUMNS { out[row * width + c] = c; other[row * width + c] += out[row * width + c]; })
ROW_LOOP(Filter, COLUMNS { float x = in[row * width + c]; if (x > 500) continue; out[row * width + c] = x ? other[row] : 1; })
ROW_LOOP(Ragged, for (int c = row % 5; c < index[row] % width; c++) out[row * width + c] = in[c] + c;)
ROW_LOOP(AlignedRagged, for (int c = 0; c < width - row % 3 * 4; c++) out[row * width + c] = in[row * width + c];)
ROW_LOOP(Inclusive, for (size_t c = 4; c <= size_t(width - 1); c++) out[row * width + c] = in[row * width + c - 4];)
ROW_LOOP(OddLanes, if (row % 2) COLUMNS out[row * width + c] = in[row * width + c];)
ROW_LOOP(FewLanes, if (row % 31 == 0) COLUMNS out[row * width + c] = in[row * width + c];)
ROW_LOOP(Narrowing, COLUMNS ((char *)out)[row * width + c] = (char)((int)in[row * width + c] & 63);)
ROW_LOOP(Widening, COLUMNS out[row * width + c] = ((unsigned char *)in)[row * width + c];)
ROW_LOOP(Halves, COLUMNS out[row * width + c] = __half2float(__float2half(in[row * width + c] / 7));)
ROW_LOOP(Records, COLUMNS ((Point *)out)[row * width + c] = ((Point *)in)[index[row] * width + c];)
ROW_LOOP(Members, Point by = {in[row], 2, other[row]}; COLUMNS ((Point *)out)[row * width + c].y = by.x * c + by.z;)
ROW_LOOP(CounterAfter, int c = 0; for (; c < width; c++) out[row * width + c] = 1; other[row] = c;)
ROW_LOOP(ThenSum, COLUMNS out[row * width + c] = in[row * width + c]; COLUMNS other[row] += out[row * width + c];)
ROW_LOOP(Overlap, float *from = out + row * (width + 1), *to = from + row % 2; COLUMNS to[c] = from[c] + 1;)
ROW_LOOP(OwnFirst, COLUMNS out[row * width + c] += out[row * width];)
ROW_LOOP(Carried, float sum = 0; COLUMNS out[row * width + c] = sum += in[row * width + c];)
ROW_LOOP(Local, float own[WIDEST], *both[] = {own, in}, *from = both[row % 3 == 0]; COLUMNS own[c] = row + c; COLUMNS out[row * width + c] = from[c];)
// clang-format on

template <class Loop> __global__ void __launch_bounds__(1024) run_rows(Job job)
{
    int row = (blockIdx.x * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
    if (row < ROWS)
        Loop::run(row, job.out, job.in, job.other, job.index, job.width);
}

static float *memory;
static int *shuffled;

static Job job_in(float *arrays, int shift, int width)
{
    return {arrays + shift, arrays + SIZE, arrays + 2 * SIZE, shuffled, width};
}

template <class Loop> void check()
{
    int wrong = 0;
    for (int width : {5, 8, 13, 48, 132})
        for (int shift : {0, 1}) {
            std::vector<float> expected(3 * SIZE);
            for (int i = 0; i < 3 * SIZE; i++)
                memory[i] = expected[i] = i % 1009;
            run_rows<Loop><<<3, shift ? dim3(10, 5) : dim3(64)>>>(job_in(memory, shift, width));
            wrong += cudaDeviceSynchronize() != cudaSuccess;
            Job job = job_in(expected.data(), shift, width);
            for (int row = 0; row < ROWS; row++)
                Loop::run(row, job.out, job.in, job.other, job.index, job.width);
            wrong += memcmp(memory, expected.data(), 3 * SIZE * sizeof(float)) != 0;
        }
    printf("%s: %d wrong\n", Loop::name(), wrong);
}

template <class... Loops> void check_all()
{
    (check<Loops>(), ...);
}

int main()
{
    cudaMallocManaged(&memory, 3 * SIZE * sizeof(float));
    cudaMallocManaged(&shuffled, ROWS * sizeof(int));
    for (int row = 0; row < ROWS; row++)
        shuffled[row] = (row * 77 + 5) % ROWS;
    check_all<Gather, Scatter, Scale, InPlace, TwoStores, SamePlace, ReadBack, Filter, Ragged, AlignedRagged, Inclusive,
              OddLanes, FewLanes, Narrowing, Widening, Halves, Records, Members, CounterAfter, ThenSum, Overlap,
              OwnFirst, Carried, Local>();
}
