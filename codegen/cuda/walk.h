/* CUDA C that coalesced loops use. The rows of the lanes that take part are laid end to end, each as long as the
 * longest, and the lanes go along them side by side. A row has the number of the lane that owns it. */
template <class T, int Count> struct __align__(Count > 1 ? sizeof(T) * Count : alignof(T)) simt_unit
{
    T item[Count];
};

struct simt_walk {
    unsigned lanes;
    int units, row, unit, row_step, unit_step;

    /* The gaps between them cost as much as rows do. */
    static __device__ __forceinline__ bool are_dense(unsigned lanes)
    {
        return 2 * ::__popc(lanes) >= 33 - ::__clz(lanes) - ::__ffs(lanes);
    }

    __device__ __forceinline__ simt_walk(unsigned lanes, int units) : lanes(lanes), units(units)
    {
        unsigned below;
        asm("mov.u32 %0, %%lanemask_lt;" : "=r"(below));
        unsigned rank = ::__popc(lanes & below), count = ::__popc(lanes);
        row = ::__ffs(lanes) - 1 + rank / units, unit = rank % units;
        row_step = count / units, unit_step = count % units;
    }

    __device__ __forceinline__ void advance()
    {
        row += row_step, unit += unit_step;
        if (unit >= units)
            row++, unit -= units;
    }

    /* The value that the owner of this lane's row has. All lanes call these together. */
    template <class T> __device__ __forceinline__ T fetch(T value) const
    {
        unsigned words[(sizeof value + 3) / 4] = {};
        ::memcpy(words, &value, sizeof value);
#pragma unroll
        for (unsigned &word : words)
            word = ::__shfl_sync(lanes, word, row);
        ::memcpy(&value, words, sizeof value);
        return value;
    }

    template <class T> __device__ __forceinline__ T *place(unsigned long first, long unit_bytes) const
    {
        return (T *)::__cvta_global_to_generic(::__shfl_sync(lanes, first, row) + (unsigned)unit * unit_bytes);
    }
};

/* Any lanes, with rows of any lengths. */
struct simt_ragged_walk : simt_walk {
    int own_units;

    static __device__ __forceinline__ int longest(unsigned lanes, int own_units)
    {
        int units = 0;
        while (unsigned longer = ::__ballot_sync(lanes, own_units > units))
            units = ::__shfl_sync(lanes, own_units, ::__ffs(longer) - 1);
        return units;
    }

    __device__ __forceinline__ simt_ragged_walk(unsigned lanes, int own_units)
        : simt_walk(lanes, longest(lanes, own_units)), own_units(own_units)
    {
    }

    __device__ __forceinline__ bool goes_on() const { return ::__any_sync(lanes, row < 32 && lanes >> row); }
    __device__ __forceinline__ bool has_work() const
    {
        return (unit < fetch(own_units)) & (row < 32 && (lanes >> row & 1));
    }
};

/* A whole warp with rows of one length, so that each lane has as many turns as a row has units. */
struct simt_even_walk : simt_walk {
    int turns_left;

    __device__ __forceinline__ simt_even_walk(int units) : simt_walk(~0u, units), turns_left(units) {}
    __device__ __forceinline__ bool goes_on() const { return turns_left > 0; }
    __device__ __forceinline__ bool has_work() const { return turns_left > 0; }
    __device__ __forceinline__ void advance() { simt_walk::advance(), turns_left--; }
};
