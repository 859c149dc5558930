// The library with deduced class arguments, user operators and every kind of lambda.
#include <algorithm>
#include <array>
#include <cstdio>
#include <functional>
#include <iostream>
#include <map>
#include <memory>
#include <numeric>
#include <string>
#include <vector>
using namespace std;
struct P {
    int x = 1, y = 2;
    bool operator<(const P &o) const { return tie(x, y) < tie(o.x, o.y); }
};
ostream &operator<<(ostream &o, const P &p)
{
    return o << '(' << p.x << ',' << p.y << ')';
}
template <class T> ostream &operator<<(ostream &o, const vector<T> &v)
{
    for (auto &&e : v)
        o << e << ' ';
    return o;
}
template <class D> struct B {
    int f() { return static_cast<D *>(this)->g(); }
};
struct D : B<D> {
    int g() { return 4; }
};
template <class T> struct Box {
    T v;
    Box(T v) : v(v) {}
};
template <class T> Box(T *) -> Box<long>;
int size = 3;
int count(int x)
{
    return x;
}
int main()
{
    vector<vector<P>> g(2, vector<P>(2));
    g[1][0] = {5, 6};
    cout << g << endl;
    map<string, vector<int>> m{{"a", {1, 2}}, {"b", {}}};
    for (auto &[k, v] : m)
        cout << k << v << "\n";
    vector v{3, 1, 2};
    sort(v.begin(), v.end(), greater<>());
    cout << v << accumulate(begin(v), end(v), 0.5, [](auto a, auto b) { return a + b; }) << endl;
    function<int(int)> fib = [&](int n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); };
    cout << fib(10) << D().f() << endl;
    pair p{1, 2.5};
    array a{1, 2, 3};
    Box b(2.5);
    cout << p.second << a.size() << b.v << endl;
    auto u = make_unique<int[]>(3);
    auto l = [u = move(u), n = 0]() mutable { return u[0] += ++n; };
    l();
    cout << l() << endl;
    string s = string("a") + "b" + to_string(1) + 'c';
    cout << s << (s == "ab1c" ? s : "no") << endl;
    auto y = [](auto self, int n) -> int { return n ? n * self(self, n - 1) : 1; };
    cout << y(y, 5) << endl;
    int (*fp)(int) = [](int x) { return -x; };
    cout << fp(2) << (+[](int x) { return x; })(3) << endl;
    vector<bool> f(3);
    f[1] = true;
    if (f[1] && !f[0])
        cout << max({1, 5, 2}) << min<long>(1, 2L) << endl;
}
