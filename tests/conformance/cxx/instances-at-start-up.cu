// A template's variable has its value before the initialiser of a global uses it, and after the globals before that.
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
template <class T> T row = width;
int unused_here = at_run_time(0) ? row<int> : 0;
int width = at_run_time(8);

int main()
{
    printf("%d %d %d %d\n", direct, indirect, Sum<5>::value, row<int>);
}
