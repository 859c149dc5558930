// forward_list, deque, bitset and byte; the order within associative containers, and how a vector moves its elements.
#include <bitset>
#include <cstddef>
#include <deque>
#include <forward_list>
#include <iostream>
#include <map>
#include <sstream>
#include <unordered_map>
#include <unordered_set>
#include <vector>

template <class Range> void list(const Range &range)
{
    for (auto &item : range)
        std::cout << item << ' ';
    std::cout << '\n';
}

void forward_lists()
{
    std::forward_list<int> a = {5, 1, 4}, b(2, 9), empty;
    a.insert_after(a.insert_after(a.before_begin(), {7, 7}), 2, 3);
    a.push_front(8), a.erase_after(a.begin()), list(a);
    a.splice_after(a.begin(), b), a.unique(), a.reverse(), list(a);
    a.sort(), b = {2, 6}, a.merge(b), a.remove_if([](int n) { return n == 5; }), list(a);
    b.splice_after(b.before_begin(), a, a.begin()), a.erase_after(std::next(a.begin(), 2), a.end()), list(a), list(b);
    empty.emplace_after(empty.before_begin(), 1);
    std::cout << (empty < a) << (a == b) << std::distance(a.cbegin(), a.cend()) << empty.front() << '\n';
}

void buckets()
{
    for (int wanted : {0, 1, 7, 12, 20, 100, 1000}) {
        std::unordered_set<int> reserved, sized(wanted), loaded;
        reserved.reserve(wanted), loaded.max_load_factor(0.5f + wanted % 3);
        for (auto *set : {&reserved, &sized, &loaded}) {
            for (int i = 0; i < 25; i++)
                set->insert(i * i * 37 % 211);
            std::cout << set->bucket_count() << ": ", list(std::unordered_set<int>(*set));
        }
    }
    std::vector<int> keys = {40, 3, 17, 29, 8, 55, 21, 13, 2, 90, 61, 34, 77, 5, 3};
    list(std::unordered_set<int>(keys.begin(), keys.end())), list(std::unordered_set<int>{40, 3, 17, 29, 8});
    list(std::unordered_multiset<int>(keys.begin(), keys.end())), list(std::unordered_multiset<int>{4, 9, 4, 2, 7});
    std::unordered_multimap<int, int> repeated;
    for (int i = 0; i < 32; i++)
        repeated.emplace(i % 5, i);
    for (auto [key, value] : repeated)
        std::cout << value << ' ';
    std::unordered_map<std::string, int> named = {{"one", 1}, {"two", 2}, {"three", 3}, {"four", 4}};
    named["five"] = 5;
    for (auto &[name, number] : named)
        std::cout << name << named.bucket(name) << ' ';
    std::cout << '\n';
}

void hints()
{
    std::multimap<int, int> pairs;
    for (int i = 0; i < 40; i++)
        pairs.emplace_hint(std::next(pairs.begin(), i * 7 % 5 * i / 4), i * 7 % 3, i);
    for (auto [key, value] : pairs)
        std::cout << std::multimap<int, int>::mapped_type(value) << ' ';
    std::cout << pairs.count(1) << '\n';
}

// It grows and shrinks by many blocks at either end.
void long_deque()
{
    std::deque<int> line;
    unsigned sum = 0;
    for (int round = 0; round < 6; round++) {
        for (int i = 0; i < 3000; i++)
            round % 2 ? line.push_front(i) : line.push_back(i);
        for (; line.size() > round * 20; round % 3 ? line.pop_front() : line.pop_back())
            sum = sum * 31 + line.front() + line.back();
    }
    std::cout << sum << '\n';
}

template <bool Safe> struct Loud {
    Loud() {}
    Loud(const Loud &) { std::cout << 'c'; }
    Loud(Loud &&) noexcept(Safe) { std::cout << 'm'; }
    ~Loud() { std::cout << 'd'; }
};

int main()
{
    forward_lists(), buckets(), hints(), long_deque();
    std::bitset<130> wide(0x8000000000000005);
    std::bitset<6> narrow(std::string("xx.x"), 0, 4, '.', 'x');
    narrow[5].flip();
    std::cout << (wide << 66) << '\n' << (wide << 64 >> 65) << '\n' << (~wide).count() << (wide >> 200).any() << '\n';
    std::cout << narrow.to_string('-', '#') << sizeof(std::bitset<64>) << ' ';
    std::istringstream("1012") >> narrow;
    std::cout << narrow << ' ' << std::to_integer<int>(~(std::byte{3} << 2 | std::byte{1})) << '\n';
    std::vector<Loud<true>>(2).emplace_back();
    std::vector<Loud<false>>(2).emplace_back();
    std::cout << '\n';
}
