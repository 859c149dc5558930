// Overload ranking: exact match, promotion, conversion, user conversion, qualifiers, bases and templates.
#include <cstdio>
#define HD __host__ __device__

enum Plain { ONE = 1 };
struct Base {
};
struct Middle : Base {
};
struct Leaf : Middle {
};
struct Wrapped {
    HD Wrapped(int) {}
};
struct Real {
    HD operator float() const { return 1; }
};

HD const char *number(int)
{
    return "int";
}
HD const char *number(unsigned)
{
    return "unsigned";
}
HD const char *number(long)
{
    return "long";
}
HD const char *number(long long)
{
    return "long-long";
}
HD const char *number(double)
{
    return "double";
}
HD const char *letter(char)
{
    return "char";
}
HD const char *letter(signed char)
{
    return "signed";
}
HD const char *letter(unsigned char)
{
    return "unsigned";
}
HD const char *letter(int)
{
    return "int";
}
HD const char *pointer(int *)
{
    return "int*";
}
HD const char *pointer(const int *)
{
    return "const-int*";
}
HD const char *pointer(const void *)
{
    return "void*";
}
HD const char *pointer(bool)
{
    return "bool";
}
HD const char *bind(int &)
{
    return "&";
}
HD const char *bind(const int &)
{
    return "const&";
}
HD const char *bind(int &&)
{
    return "&&";
}
HD const char *family(const Base &)
{
    return "base";
}
HD const char *family(const Middle &)
{
    return "middle";
}
HD const char *user(Wrapped)
{
    return "wrapped";
}
HD const char *user(double)
{
    return "double";
}
HD const char *mixed(int)
{
    return "plain";
}
template <class T> HD const char *mixed(T)
{
    return "T";
}
template <class T> HD const char *mixed(T *)
{
    return "T*";
}
template <class T> HD const char *mixed(const T *)
{
    return "const-T*";
}

HD void run(const char *where)
{
    int i = 0;
    const int c = 0;
    unsigned short us = 0;
    float f = 0;
    printf("%s: %s %s %s %s %s\n", where, number(us), number(true), number(ONE), number(f), number(Real()));
    printf("%s %s %s %s\n", number(i + 1u), number(1u + 1L), number(1LL), number(&i - &i));
    printf("%s %s %s %s\n", letter('a'), letter((signed char)1), letter((unsigned char)1), letter('a' + 1));
    printf("%s %s %s %s\n", pointer(&i), pointer(&c), pointer(&f), pointer(f));
    printf("%s %s %s %s %s %s\n", bind(i), bind(c), bind(i + 1), bind(us), bind(++i), bind(true ? i : c));
    printf("%s %s %s\n", family(Leaf()), family(Base()), user(1));
    printf("%s %s %s %s %s\n", mixed(1), mixed<>(1), mixed(us), mixed(&i), mixed(&c));
    const char *(*picked)(long) = number;
    printf("%s %s\n", picked(1), static_cast<const char *(*)(double)>(number)(1));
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
