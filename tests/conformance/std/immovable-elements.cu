// A vector of a given size holds elements that can neither be copied nor moved.
#include <atomic>
#include <cstdio>
#include <mutex>
#include <vector>

int main()
{
    std::vector<std::atomic<int>> counts(3);
    std::vector<std::mutex> locks(2);
    std::lock_guard<std::mutex> guard(locks[1]);
    counts[1]++;
    printf("%d %d %zu\n", counts[0].load(), counts[1].load(), locks.capacity());
}
