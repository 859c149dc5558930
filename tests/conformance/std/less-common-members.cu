// Members of tuples, smart pointers, atomics and strings that the other cases leave out.
#include <atomic>
#include <cstdio>
#include <functional>
#include <memory>
#include <string>
#include <tuple>

struct Base {
};
struct Derived : Base {
};
struct Closer {
    using pointer = const char *;
    void operator()(const char *name) const { printf("closed %s\n", name); }
};
static_assert(std::is_pointer_v<int *const volatile> && std::is_same_v<std::remove_pointer_t<const int>, const int>);

int main()
{
    int a = 1, b = 2, c = 3, d = 4;
    auto first = std::tie(a, b), second = std::tie(c, d);
    std::swap(first, second);
    printf("%d %d %d %d\n", a, b, c, d);

    auto derived = std::make_shared<Derived>();
    std::shared_ptr<Base> base = derived;
    std::weak_ptr<const Base> observer = std::weak_ptr<Base>(base);
    printf("%d %ld\n", base == derived, std::shared_ptr<const Base>(observer).use_count());
    std::unique_ptr<void, Closer>("handle").reset();

    volatile std::atomic<int> count{1};
    std::atomic<long> plain;
    count = plain = 2, count++, count += 3;
    printf("%d %d\n", count.load(), count.is_lock_free());

    std::string text = "abcdef", other = "XYZ";
    text.replace(text.begin(), text.begin() + 2, other.begin(), other.end());
    text.replace(text.begin(), text.begin() + 1, "hello", 2).replace(text.end() - 1, text.end(), 3, '!');
    printf("%s %d\n", text.c_str(), std::not_fn([a](int x) mutable { return x > a++; })(1));
}
