// What device code cannot hold.
int random_seed();
__device__ int seeded = random_seed();
__device__ int missing(int);

__global__ void kernel(int n)
{
    static int first = n;
    int sized[n];
    sized[0] = missing(seeded + first);
}

int main()
{
    kernel<<<1, 1>>>(1);
}
