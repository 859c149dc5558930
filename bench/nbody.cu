// All-pairs gravity, one body per thread, bodies stored as an array of structs.
#include "bench.cuh"

struct Body {
    float x, y, z, mass;
};

__global__ void nbody(const struct Body *bodies, float *accel, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        float x = bodies[i].x, y = bodies[i].y, z = bodies[i].z;
        float ax = 0.0f, ay = 0.0f, az = 0.0f;
        for (int j = 0; j < n; j++) {
            float dx = bodies[j].x - x, dy = bodies[j].y - y, dz = bodies[j].z - z;
            float inverse = rsqrtf(dx * dx + dy * dy + dz * dz + 0.01f);
            float pull = bodies[j].mass * inverse * inverse * inverse;
            ax += dx * pull;
            ay += dy * pull;
            az += dz * pull;
        }
        accel[3 * i] = ax;
        accel[3 * i + 1] = ay;
        accel[3 * i + 2] = az;
    }
}

int main()
{
    const int n = 4000;
    Body *bodies = (Body *)random_reals(4 * n, 1, 0, 1);
    float *accel = zeroed_result(3 * n);
    MEASURE(nbody, blocks_for(n, 128), 128, bodies, accel, n);
}
