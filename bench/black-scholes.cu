// European call and put prices: expf, logf, sqrtf and division.
#include "bench.cuh"

__device__ float normal_cdf(float d)
{
    float k = 1.0f / (1.0f + 0.2316419f * fabsf(d));
    float poly = k * (0.31938153f + k * (-0.356563782f + k * (1.781477937f + k * (-1.821255978f + k * 1.330274429f))));
    float tail = 0.39894228f * expf(-0.5f * d * d) * poly;
    if (d > 0.0f)
        tail = 1.0f - tail;
    return tail;
}

// prices holds n calls, then n puts.
__global__ void black_scholes(const float *spot, const float *strike, const float *years, float *prices, float rate,
                              float sigma, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        float s = spot[i], x = strike[i], t = years[i];
        float spread = sigma * sqrtf(t);
        float d1 = (logf(s / x) + (rate + 0.5f * sigma * sigma) * t) / spread;
        float p1 = normal_cdf(d1), p2 = normal_cdf(d1 - spread);
        float discounted = x * expf(-rate * t);
        prices[i] = s * p1 - discounted * p2;
        prices[n + i] = discounted * (1.0f - p2) - s * (1.0f - p1);
    }
}

int main()
{
    const int n = 2000003;
    float *spot = random_reals(n, 1, 20, 60), *strike = random_reals(n, 2, 20, 60),
          *years = random_reals(n, 3, 0.5f, 5);
    float *prices = zeroed_result(2 * n);
    MEASURE(black_scholes, blocks_for(n, 256), 256, spot, strike, years, prices, 0.02f, 0.3f, n);
}
