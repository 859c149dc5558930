// Host threads with their locks, and arithmetic on durations.
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdio>
#include <mutex>
#include <thread>
#include <vector>

using namespace std::chrono;

static std::mutex lock;
static std::condition_variable changed;
static std::atomic<int> steps(0);

static void take_turn(int id, int &turn)
{
    for (int i = 0; i < 1000; i++)
        steps++;
    std::unique_lock<std::mutex> held(lock);
    changed.wait(held, [&] { return turn == id; });
    printf("turn %d\n", turn++);
    changed.notify_all();
}

int main()
{
    int turn = 0;
    std::vector<std::thread> threads;
    for (int id = 2; id >= 0; id--)
        threads.emplace_back(take_turn, id, std::ref(turn));
    for (std::thread &thread : threads)
        thread.join();
    printf("%d steps\n", steps.load());

    auto start = steady_clock::now();
    std::this_thread::sleep_for(1ms);
    duration<double> slept = steady_clock::now() - start;
    auto span = 1min + 1500ms;
    printf("%d %ld %ld %ld %ld %g %g\n", slept >= 1ms, long(span.count()), long(duration_cast<seconds>(-span).count()),
           long(floor<seconds>(-span).count()), long(span / 2s), (span * 0.5).count(),
           duration<float, std::ratio<60>>(span).count());
}
