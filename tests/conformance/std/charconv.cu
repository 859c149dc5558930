// to_chars and from_chars.
#include <charconv>
#include <climits>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <initializer_list>

using std::chars_format;

template <size_t Size = 400, class... Arguments> void write(Arguments... arguments)
{
    char text[Size];
    auto [end, error] = std::to_chars(text, text + Size, arguments...);
    printf(" %.*s/%d", error == std::errc() ? int(end - text) : 0, text, int(error));
}

template <class T, class... Format> void read(const char *text, Format... format)
{
    T value = 77;
    auto [end, error] = std::from_chars(text, text + strlen(text), value, format...);
    printf(" %.17g/%d/%d", double(value), int(end - text), int(error));
}

int main()
{
    write(0), write(-12), write(LONG_MIN), write(ULONG_MAX, 36), write(-5, 2), write(char(65)), write<2>(100);
    for (double x : {0.0, -1.5, 0.1, 1e-4, 1e-5, 100000.0, 1e6, 123456.0, 1234567.0, 1e23, 5e-324, -HUGE_VAL}) {
        printf("\n");
        write(x), write(float(x)), write(x, chars_format::scientific), write(x, chars_format::general);
        write<30>(x, chars_format::fixed), write(x, chars_format::fixed, 2), write(x, chars_format::general, 3);
        write(x * 1e20, chars_format::hex);
    }
    for (const char *text : {"", "12ab", "-128", "-129", "256", "+1", " 1", "0x1f", "99999999999999999999", "1.5e3x",
                             "1e", ".5", ".", "-inf", "1e999", "1e-999", "1e-40"}) {
        printf("\n%s:", text);
        read<int>(text), read<signed char>(text), read<unsigned long>(text, 16), read<float>(text), read<double>(text);
        read<double>(text, chars_format::fixed), read<double>(text, chars_format::scientific);
    }
    printf("\n");
}
