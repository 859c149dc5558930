// Function objects passed to kernels: state, templated call operators, composition and a private copy per thread.
#include <cstdio>
#define HD __host__ __device__

struct Affine {
    int a, b;
    HD int operator()(int x) const { return a * x + b; }
};
struct Square {
    template <class T> HD T operator()(const T &x) const { return x * x; }
};
template <class T> struct Maximum {
    HD T operator()(T a, T b) const { return a < b ? b : a; }
};
struct Running {
    int sum;
    HD int operator()(int x) { return sum += x; }
};
struct ThreadOffset {
    __device__ int operator()(int x) const { return x + 100 * threadIdx.x; }
};
template <class F, class G> struct Composed {
    F f;
    G g;
    HD int operator()(int x) const { return f(g(x)); }
};
template <class F, class G> Composed<F, G> compose(F f, G g)
{
    return {f, g};
}

template <class F> __global__ void twice(int *out, F f)
{
    int first = f(threadIdx.x);
    __syncthreads();
    out[threadIdx.x] = first + f(1);
}

template <class T, class Op = Maximum<T>> __global__ void reduce(T *data, Op op = Op())
{
    for (int s = blockDim.x / 2; s; s /= 2) {
        if (threadIdx.x < s)
            data[threadIdx.x] = op(data[threadIdx.x], data[threadIdx.x + s]);
        __syncthreads();
    }
}

template <class F> void show(const char *label, int *d, const F &f)
{
    int h[4];
    twice<<<1, 4>>>(d, f);
    cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost);
    printf("%s %d %d %d %d\n", label, h[0], h[1], h[2], h[3]);
}

int main()
{
    int *d, top;
    cudaMalloc(&d, 4 * sizeof(int));
    Running running = {10};
    running(5);
    show("affine", d, Affine{3, 1});
    show("square", d, Square());
    show("running", d, running);
    show("thread", d, ThreadOffset{});
    show("composed", d, compose(Affine{-1, 50}, compose(Square(), Affine{2, -3})));
    reduce<<<1, 4>>>(d);
    cudaMemcpy(&top, d, sizeof top, cudaMemcpyDeviceToHost);
    printf("maximum %d, host %d %.2f %d\n", top, running.operator()(0), Square()(1.5), Maximum<int>{}(2, 9));
    return cudaFree(d);
}
