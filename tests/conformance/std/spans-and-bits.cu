// The parts of C++20's library that need no new language. The output is that of g++ with libstdc++.
#include <bit>
#include <cstdio>
#include <numbers>
#include <span>
#include <vector>

float sum(std::span<const float> items)
{
    float total = 0;
    for (float item : items)
        total += item;
    return total;
}

int main()
{
    std::vector<float> items{1, 2, 4, 8};
    float pair[] = {std::numbers::pi_v<float>, std::numbers::e};
    std::span all(items);
    all.last(1)[0]++;
    printf("%g %g %g %zu\n", sum(items), sum(pair), sum(all.subspan(1, 2)), all.size_bytes());
    unsigned char low = 12;
    printf("%x %d %d %d\n", std::bit_cast<unsigned>(1.0f), std::countl_zero(low), std::countr_zero(0U),
           std::popcount(~0UL));
    printf("%u %u %d %x\n", std::bit_ceil(100U), std::bit_floor(100U), std::has_single_bit(64U), std::rotr(1U, 1));
}
