// The output is that of g++ with libstdc++.
#include <cstdio>
#include <future>
#include <shared_mutex>
#include <vector>

using namespace std::chrono_literals;

void futures()
{
    auto doubled = std::async(
        std::launch::async, [](int x) { return 2 * x; }, 4);
    auto late = std::async(std::launch::deferred, [] { puts("deferred"); });
    printf("%d\n", doubled.get());
    late.get();

    std::promise<std::vector<int>> promise;
    auto promised = promise.get_future();
    printf("%d\n", promised.wait_for(1ms) == std::future_status::timeout);
    std::thread giver([&] { promise.set_value(std::vector<int>(3)); });
    printf("%zu\n", promised.get().size());
    giver.join();

    std::packaged_task<int(int)> task([](int x) { return x + 1; });
    auto result = task.get_future();
    std::thread(std::move(task), 1).join();
    printf("%d\n", result.get());
}

void locks()
{
    std::mutex a, b;
    std::shared_mutex shared;
    std::recursive_mutex recursive;
    int total = 0;
    auto count = [&](std::mutex *first, std::mutex *second) {
        for (int i = 0; i < 1000; i++) {
            std::shared_lock<std::shared_mutex> reader(shared);
            std::scoped_lock both(*first, *second);
            std::lock_guard once(recursive), twice(recursive);
            total++;
        }
    };
    {
        auto one = std::async(count, &a, &b), other = std::async(count, &b, &a);
    }
    std::unique_lock<std::mutex> lock(a, std::defer_lock);
    std::condition_variable never;
    lock.lock();
    printf("%d %d\n", total, never.wait_for(lock, 1ms, [] { return false; }));
}

int main()
{
    futures();
    locks();
}
