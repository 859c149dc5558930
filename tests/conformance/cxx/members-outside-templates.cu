// Members of class templates that are defined, specialised and instantiated outside the class.
#include <cstdio>
template <class T, int N> struct V {
    T d[N];
    static int count;
    static const int n = N;
    struct It;
    typedef T value_type;
    V();
    ~V();
    template <class U> V(const V<U, N> &o);
    T &operator[](int);
    value_type get(int i) const;
    template <class U> U as(int) const;
    operator bool() const;
    It begin();
    enum E { A, B };
    E e() const;
    friend V operator+(const V &a, const V &b)
    {
        V r;
        for (int i = 0; i < N; i++)
            r.d[i] = a.d[i] + b.d[i];
        return r;
    }
    template <class U, int M> friend void show(const V<U, M> &);
};
template <class T, int N> int V<T, N>::count = 0;
template <class T, int N> const int V<T, N>::n;
template <class T, int N> struct V<T, N>::It {
    T *p;
    T get();
};
template <class T, int N> T V<T, N>::It::get()
{
    return *p;
}
template <class T, int N> V<T, N>::V() : d{}
{
    count++;
}
template <class T, int N> V<T, N>::~V() {}
template <class T, int N> template <class U> V<T, N>::V(const V<U, N> &o)
{
    for (int i = 0; i < N; i++)
        d[i] = o.d[i];
}
template <class X, int M> X &V<X, M>::operator[](int i)
{
    return d[i];
}
template <class T, int N> typename V<T, N>::value_type V<T, N>::get(int i) const
{
    return d[i];
}
template <class T, int N> template <class U> U V<T, N>::as(int i) const
{
    return U(d[i]);
}
template <class T, int N> V<T, N>::operator bool() const
{
    return d[0];
}
template <class T, int N> auto V<T, N>::begin() -> It
{
    return It{d};
}
template <class T, int N> typename V<T, N>::E V<T, N>::e() const
{
    return B;
}
template <> float V<float, 2>::get(int) const
{
    return -1;
}
template <> int V<char, 1>::count = 7;
template <class U, int M> void show(const V<U, M> &v)
{
    printf("%g\n", (double)v.d[0]);
}
template struct V<long, 2>;
template void show(const V<int, 3> &);
template <class T> struct O {
    template <class U> struct I {
        static int f();
    };
    template <class U> struct I<U *> {
        static int f() { return 2; }
    };
};
template <class T> template <class U> int O<T>::I<U>::f()
{
    return 1;
}
int main()
{
    V<int, 3> a;
    a[0] = 3;
    V<double, 3> b(a);
    show(b + b);
    printf("%d %d %f %d %d %d %f %d\n", V<int, 3>::count, a.get(0), a.as<float>(0), (bool)a, a.begin().get(), a.e(),
           V<float, 2>().get(0), V<char, 1>::count);
    const int *p = &V<int, 3>::n;
    printf("%d %d %d\n", *p, O<int>::I<int>::f(), O<int>::I<int *>::f());
}
