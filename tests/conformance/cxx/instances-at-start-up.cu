// A template's variable has its value before the initialiser of a global uses it, and after the globals before that.
#include <cstdio>

int at_run_time(int value)
{
    return value;
}
int base = at_run_time(100);

template <int N> struct Sum {
    static int value;
};
template <int N> int Sum<N>::value = Sum<N - 1>::value + N;
template <> int Sum<0>::value = base;
template <class T> T twice = at_run_time(2 * base);

int through_a_call()
{
    return twice<long>;
}
int direct = Sum<3>::value;
int indirect = through_a_call();

extern int width;
int current_width()
{
    return width;
}
template <class T> struct Row {
    static T length;
};
int unused_here = at_run_time(0) ? Row<int>::length : 0;
int width = at_run_time(8);
template <class T> T Row<T>::length = current_width();

int main()
{
    printf("%d %d %d %d\n", direct, indirect, Sum<5>::value, Row<int>::length);
}
