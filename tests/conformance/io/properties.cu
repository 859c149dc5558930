// Checks each IO function against its index formula, over seeded sizes, strides, ranks, block shapes and tails. Element
// i of the input holds i, so a register tells where it was read from, and -1 that it was left alone.
#include <simt/io.h>
#include <stdio.h>
#include <vector>

constexpr int ROUNDS = 60, MAX_THREADS = 40 * 3, MEMORY = 8192, MIDDLE = MEMORY / 2;

enum Function { READ_1D, READ_2D, BROADCAST_1D, BROADCAST_2D, READ_REDUCE, INIT_COPY, WRITE_1D, WRITE_2D, FUNCTIONS };
const char *const names[] = {"ReadData 1D",    "ReadData 2D", "ReadDataBc 1D", "ReadDataBc 2D",
                             "ReadDataReduce", "Init",        "WriteData 1D",  "WriteData 2D"};

struct Case {
    Function function;
    int size_nx, size_ny, stride_nx, stride_ny, offset;
    bool reduce_last_dim;
};

struct Affine {
    __host__ __device__ int operator()(int index) const { return 3 * index + 1; }
};

__managed__ int input[MEMORY], output[MEMORY];

template <int NX, int NY, int Rank, bool Guard>
__global__ void apply(Case c, kps::details::BroadcastConfig<Rank> config)
{
    const int thread = threadIdx.y * blockDim.x + threadIdx.x, *middle = input + MIDDLE;
    int reg[NX * NY];
    kps::Init<int, NX * NY>(reg, -1);
    switch (c.function) {
    case READ_1D: kps::ReadData<int, NX, NY, 1, Guard>(reg, middle, c.size_nx); break;
    case READ_2D:
        kps::ReadData<int, int, NX, NY, 1, Guard>(reg, middle, c.size_nx, c.size_ny, c.stride_nx, c.stride_ny);
        break;
    case BROADCAST_1D: kps::ReadDataBc<int, NX, NY, 1, Rank, Guard>(reg, input, c.offset, config, c.size_nx); break;
    case BROADCAST_2D:
        kps::ReadDataBc<int, NX, NY, 1, Rank, Guard>(reg, input, c.offset, config, c.size_nx, c.stride_nx, c.stride_ny);
        break;
    case READ_REDUCE:
        kps::ReadDataReduce<int, int, NX, NY, 1, Rank, Affine, Affine, Guard>(reg, input, c.offset, Affine(), c.size_nx,
                                                                              c.size_ny, c.stride_nx, c.stride_ny,
                                                                              Affine(), c.reduce_last_dim);
        break;
    case INIT_COPY: kps::Init<int, NX, Guard>(reg, input + thread, c.size_nx); break;
    default:
        for (int slot = 0; slot < NX * NY; slot++)
            reg[slot] = thread * NX * NY + slot;
        if (c.function == WRITE_1D)
            kps::WriteData<int, NX, NY, 1, Guard>(output + MIDDLE, reg, c.size_nx);
        else
            kps::WriteData<int, int, NX, NY, 1, Guard>(output + MIDDLE, reg, c.size_nx, c.size_ny, c.stride_nx,
                                                       c.stride_ny);
        return;
    }
    kps::details::WriteData<int>(output + thread * NX * NY, reg, NX * NY);
}

int between(int low, int high)
{
    static unsigned long long state = 2024;
    state = state * 6364136223846793005ULL + 1;
    return low + int((state >> 33) % (high - low + 1));
}

struct Model : Case {
    int nx, ny;
    bool guard;
    std::vector<int64_t> out_dims, in_dims;

    int broadcast(unsigned position) const
    {
        if (guard && position >= unsigned(size_nx))
            return -1;
        int index = 0, pitch = 1;
        for (size_t i = 0; i < out_dims.size(); pitch *= in_dims[i], position /= out_dims[i], i++)
            index += in_dims[i] == 1 ? 0 : position % out_dims[i] * pitch;
        return index;
    }

    // The element that slot (x, y) of thread (t, row) moves, or -1.
    int element(int t, int row, int width, int x, int y) const
    {
        int tiled = t + x * stride_nx + y * stride_ny, linear = t * nx + x;
        int reduced = (reduce_last_dim ? t : row) + (x * ny + y) * stride_ny, kept = reduce_last_dim ? row : t;
        switch (function) {
        case READ_1D:
        case WRITE_1D: return y == 0 && (!guard || linear < size_nx) ? MIDDLE + linear : -1;
        case BROADCAST_1D: return y == 0 ? broadcast(offset + linear) : -1;
        case BROADCAST_2D: return broadcast(offset + tiled);
        case INIT_COPY: return y == 0 && (!guard || x < size_nx) ? row * width + t + x : -1;
        case READ_REDUCE:
            if (guard && (reduced >= size_ny || (nx > 1 && kept + x * stride_nx >= size_nx)))
                return -1;
            return Affine()(Affine()(offset + reduced));
        default:
            return !guard || (t + x * stride_nx < size_nx && (ny == 1 || y * stride_ny < size_ny)) ? MIDDLE + tiled
                                                                                                   : -1;
        }
    }
};

int moved[FUNCTIONS], skipped[FUNCTIONS], wrong[FUNCTIONS];

void compare(const Model &m, dim3 block)
{
    std::vector<int> expected(MEMORY, -1);
    for (int slot = 0; slot < int(block.x * block.y) * m.nx * m.ny; slot++) {
        int thread = slot / (m.nx * m.ny);
        int element = m.element(thread % block.x, thread / block.x, block.x, slot % m.nx, slot / m.nx % m.ny);
        (element < 0 ? skipped : moved)[m.function]++;
        if (m.function < WRITE_1D)
            expected[slot] = element;
        else if (element >= 0)
            expected[element] = slot;
    }
    wrong[m.function] += memcmp(expected.data(), output, sizeof output) != 0;
}

template <int NX, int NY, int Rank, bool Guard> void check()
{
    for (int round = 0; round < ROUNDS * FUNCTIONS; round++) {
        Model m;
        m.function = Function(round % FUNCTIONS), m.nx = NX, m.ny = NY, m.guard = Guard;
        bool writes = m.function >= WRITE_1D;
        dim3 block(between(1, 40), writes ? 1 : between(1, 3));
        // Writes must not overlap, and only unguarded calls may have negative strides.
        m.stride_nx = writes ? block.x + between(0, 9) : between(0, 50);
        m.stride_ny = writes ? NX * m.stride_nx + between(0, 9) : between(0, 60);
        if (!Guard && (m.function == READ_2D || m.function == WRITE_2D) && between(0, 1))
            m.stride_ny = -m.stride_ny;
        m.size_nx = between(m.function == BROADCAST_1D || m.function == BROADCAST_2D ? 0 : -3, between(NX, 50 * NX));
        m.size_ny = between(-3, NY * abs(m.stride_ny) + 3);
        m.offset = between(0, between(0, 200));
        m.reduce_last_dim = between(0, 1);
        for (int i = between(1, Rank); i > 0; i--) {
            m.out_dims.push_back(between(1, Rank < 4 ? 19 : 5));
            m.in_dims.push_back(between(0, 2) ? m.out_dims.back() : 1);
        }
        memset(output, -1, sizeof output);
        kps::details::BroadcastConfig<Rank> config(m.out_dims, m.in_dims, m.out_dims.size());
        apply<NX, NY, Rank, Guard><<<1, block>>>(m, config);
        if (cudaDeviceSynchronize() != cudaSuccess)
            exit(1);
        compare(m, block);
    }
}

int main()
{
    static_assert(MAX_THREADS * 4 * 3 <= MEMORY, "the registers fit in the output");
    for (int i = 0; i < MEMORY; i++)
        input[i] = i;
    check<1, 1, 1, true>();
    check<1, 3, 2, true>();
    check<4, 1, 5, true>();
    check<3, 2, 3, true>();
    check<2, 3, 4, false>();
    for (int f = 0; f < FUNCTIONS; f++)
        printf("%s: %d cases wrong; %d slots moved, %d left alone\n", names[f], wrong[f], moved[f], skipped[f]);
}
