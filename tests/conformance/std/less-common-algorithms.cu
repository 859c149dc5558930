// Algorithms and members beyond the everyday ones. The output is that of g++ with libstdc++.
#include <algorithm>
#include <chrono>
#include <complex>
#include <deque>
#include <execution>
#include <functional>
#include <iostream>
#include <list>
#include <map>
#include <memory>
#include <optional>
#include <random>
#include <valarray>
#include <variant>

using namespace std;

template <class... Values> void print(const Values &...values)
{
    ((cout << values << ' '), ...) << '\n';
}

template <class Range> void print_all(const Range &range)
{
    for (const auto &item : range)
        cout << item << ' ';
    cout << '\n';
}

void searches_and_copies()
{
    vector<int> items{1, 2, 3, 2, 3, 3, 3}, part{2, 3}, out(7), odd, even;
    auto first = items.begin(), last = items.end();
    print(find_end(first, last, part.begin(), part.end()) - first, search_n(first, last, 2, 3) - first,
          search_n(first, last, 4, 3) - first, is_heap_until(first, last) - first);
    replace_copy(first, last, out.begin(), 3, 0);
    print_all(out);
    partition_copy(first, last, back_inserter(odd), back_inserter(even), [](int x) { return x % 2; });
    print_all(odd);
    partial_sort_copy(items.rbegin(), items.rend(), part.begin(), part.end());
    print_all(part);
    transform_exclusive_scan(first, last, out.begin(), 0, plus<>(), negate<>());
    print_all(out);
    transform_inclusive_scan(first, last, out.begin(), plus<>(), bind2nd(multiplies<int>(), 2));
    print_all(out);
    sort(execution::par, first, last);
    sort(execution::par, out.begin(), out.end(), greater<>());
    transform(execution::par_unseq, first, last, out.begin(), out.begin(), minus<>());
    transform(execution::seq, first, last, first, negate<>());
    inclusive_scan(execution::par, first, last, first);
    print(reduce(execution::par, first, last), reduce(execution::par, out.begin(), out.end(), 0.5),
          transform_reduce(execution::par, first, last, out.begin(), 0));
}

template <class Engine> unsigned long ten_thousandth()
{
    Engine engine;
    engine.discard(9999);
    return engine();
}

void distributions()
{
    mt19937 engine(1);
    for (double mean : {0.5, 4.0, 12.0, 40.5, 1000.0}) {
        poisson_distribution<int> poisson(mean);
        gamma_distribution<float> gamma(mean, 2);
        geometric_distribution<int> geometric(1 / (1 + mean));
        double sums[3] = {};
        for (int i = 0; i < 2000; i++)
            sums[0] += poisson(engine), sums[1] += gamma(engine), sums[2] += geometric(engine);
        print(long(sums[0]), sums[1], long(sums[2]));
    }
    vector<int> all(21), chosen;
    iota(all.begin(), all.end(), 0);
    sample(all.begin(), all.end(), back_inserter(chosen), 5, engine);
    print_all(chosen);
    linear_congruential_engine<unsigned, 1664525, 1013904223, 0> simple(4);
    simple.discard(3);
    print(uniform_real_distribution<float>()(simple));
    print(ten_thousandth<ranlux24_base>(), ten_thousandth<ranlux24>(), ten_thousandth<ranlux48>(),
          ten_thousandth<knuth_b>());
}

void elements_of_a_vector_of_bool()
{
    vector<bool> flags(4);
    auto first = flags[0];
    for (auto flag : flags)
        flag = true;
    flags[1].flip();
    flags[2] = flags[1];
    swap(flags[2], flags[3]);
    vector<bool> copy(flags.begin(), flags.end());
    reverse(copy.begin(), copy.end());
    print_all(copy);
    sort(copy.begin(), copy.end());
    print(first, count(flags.rbegin(), flags.rend(), true), copy.back(), !flags[0] || flags[1] == false);
}

void containers()
{
    map<string, vector<int>> rows, more{{"a", {9}}, {"b", {8}}};
    rows.emplace(piecewise_construct, forward_as_tuple("a"), forward_as_tuple(3, 7));
    rows.merge(more);
    print(rows["a"].size(), rows.size(), more.size());
    deque<int> queue(3, 1);
    queue.insert(queue.begin() + 1, {4, 5});
    list<int> chain(queue.begin(), queue.end());
    chain.insert(chain.end(), 2, 6);
    print_all(chain);
    string text = "abcdef";
    print(text.insert(1, text, 2, 3).replace(0, 1, text, 1, 2).append(text, 8));
}

void alternatives()
{
    variant<int, float, string> any = 2.5f;
    print(any.index(), get<float>(any), holds_alternative<int>(any));
    any = "text";
    auto copy = any;
    visit([](const auto &value) { print(value); }, copy);
    print(get_if<int>(&any) == nullptr, get<2>(any), any == copy, variant<bool, long, double>(1).index());
    optional<string> word{in_place, 3, 'x'};
    print(*word, word != nullopt, optional<long>(optional(2)) == 2, make_optional<vector<int>>(2, 1)->size());
}

void numbers()
{
    valarray<float> a(1.0f, 3), b = {1, 2, 3};
    a += b * 2.0f;
    print(a.sum(), sqrt(a)[0], abs(b - a).max());
    complex<double> z = 1.0 + 2.0i;
    print(sin(z), cos(z), tanh(z), pow(2.0, z));
    print(chrono::round<chrono::seconds>(2500ms).count(), chrono::abs(-3s).count(),
          common_type_t<chrono::seconds, chrono::milliseconds>(2s).count());
    using namespace placeholders;
    print(bind(minus<>(), bind(minus<>(), _1, 1), _2)(5, 2));
}

int main()
{
    searches_and_copies();
    distributions();
    elements_of_a_vector_of_bool();
    containers();
    alternatives();
    numbers();
}
