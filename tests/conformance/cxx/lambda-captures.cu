// Lambdas: value, reference, init and this captures, mutable state, nesting, generic parameters, function pointers.
#include <cstdio>
#define HD __host__ __device__

struct Account {
    int balance;
    HD int demo()
    {
        auto live = [this](int v) { return balance += v; };
        auto implicit = [=] { return balance; }; // captures this, not the member
        auto snapshot = [*this] { return balance; };
        live(5);
        return implicit() * 100 + snapshot();
    }
};
template <class F> HD void repeat(int n, F &&f)
{
    for (int i = 0; i < n; i++)
        f(i);
}
HD auto adder(int n)
{
    return [n](int v) { return v + n; };
}

HD void run(const char *where)
{
    int a = 1, b = 2, row[3] = {1, 2, 3}, &alias = a;
    auto by_value = [=] { return alias * 100 + b * 10 + row[2]; };
    auto by_reference = [&] { return a * 100 + b * 10 + row[2]; };
    auto mixed = [&, b] { return a * 10 + b; };
    auto renamed = [sum = a + b, &target = b](int k) { target += sum * k; };
    a = 4, row[2] = 9;
    renamed(2);
    printf("%s: %d %d %d\n", where, by_value(), by_reference(), mixed());
    auto counter = [a]() mutable { return ++a; };
    counter();
    auto fork = counter;
    counter(), counter();
    printf("mutable %d %d %d\n", counter(), fork(), a);
    int total = 0;
    repeat(3, [&](int i) { repeat(2, [&total, i, b](int j) { total += i * b + j; }); });
    printf("nested %d, this %d, returned %d\n", total, Account{10}.demo(), adder(3)(adder(10)(1)));
    auto twice = [](auto v) { return v + v; };
    auto factorial = [](auto &self, int n) -> long { return n ? n * self(self, n - 1) : 1; };
    auto element = [&](int i) -> int & { return row[i]; };
    element(0) = 42;
    printf("generic %d %.1f %ld %d\n", twice(4), twice(1.25), factorial(factorial, 12), row[0]);
    constexpr int size = 6;
    int (*plain)(int) = [](int v) { return v * size; }; // a constant needs no capture
    const int once = [&] {
        if (a > 3)
            return 7;
        return 8;
    }();
    printf("pointer %d, immediate %d\n", plain(7), once);
}

__global__ void kernel()
{
    run("device");
}

int main()
{
    run("host");
    kernel<<<1, 1>>>();
    return cudaDeviceSynchronize();
}
