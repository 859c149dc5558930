// The products of a complex multiplication are rounded before they are added, in a kernel and on the host.
struct Complex {
    double x, y;
};

__host__ __device__ __noinline__ void multiply(Complex *p)
{
    Complex a = p[0], b = p[1];
    p[2] = {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x};
}

__global__ void kernel(Complex *p)
{
    multiply(p);
}

int main()
{
    Complex *p;
    cudaMallocManaged(&p, 3 * sizeof *p);
    p[0] = {1.3, -.7};
    p[1] = {0.54596165025865651, 1.396124127786657};
    kernel<<<1, 1>>>(p);
    cudaDeviceSynchronize();
    printf("%a %a\n", p[2].x, p[2].y);
    multiply(p);
    printf("%a %a\n", p[2].x, p[2].y);
}
