// What portable headers ask of a compiler, and the name of a type as they cut it out of __PRETTY_FUNCTION__.
#include <cstdio>
#include <string>

#if !__has_builtin(__builtin_popcountll) || __has_builtin(__builtin_no_such_thing) || !defined(__has_attribute)
#error built-ins
#endif
#if !__has_attribute(__packed__) || __has_attribute(no_such_thing) || !__has_cpp_attribute(gnu::always_inline)
#error attributes
#endif
#if __has_cpp_attribute(fallthrough) != 201603
#error versions
#endif
static_assert(__has_builtin(__builtin_expect));

template <class T> std::string name_of()
{
    std::string whole = __PRETTY_FUNCTION__;
    size_t start = whole.find("T = ") + 4;
    return whole.substr(start, whole.find_first_of(";]", start) - start);
}

template <int N, class... Rest> void show()
{
    puts(__PRETTY_FUNCTION__);
}

struct Point {
    Point(int) { puts(__PRETTY_FUNCTION__); }
};

int main()
{
    printf("%s %s\n", name_of<float>().c_str(), name_of<Point>().c_str());
    show<3, int, char>();
    Point point(1);
}
