// Seeded runs of operations on every container, summed up in checksums that depend on the order of the elements.
#include <algorithm>
#include <array>
#include <cstdio>
#include <deque>
#include <list>
#include <map>
#include <queue>
#include <set>
#include <stack>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

static unsigned state = 1;
static int below(size_t limit)
{
    state = state * 1664525 + 1013904223;
    return (state >> 8) % limit;
}

struct Counted {
    static int alive;
    int value;
    Counted(int value = 0) : value(value) { alive++; }
    Counted(const Counted &other) : value(other.value) { alive++; }
    Counted &operator=(const Counted &) = default;
    ~Counted() { alive--; }
    operator int() const { return value; }
};
int Counted::alive = 0;

static unsigned weight(int value)
{
    return value;
}
static unsigned weight(const std::string &text)
{
    return std::stoi(text);
}
template <class A, class B> unsigned weight(const std::pair<A, B> &item)
{
    return weight(item.first) * 7 + weight(item.second);
}
template <class C> void report(const char *name, const C &items)
{
    unsigned sum = 0;
    for (const auto &item : items)
        sum = sum * 31 + weight(item);
    printf("%s: %zu %u\n", name, items.size(), sum);
}

template <class C> void sequence(const char *name)
{
    C items{1, 2, 3};
    const int more[] = {7, 8, 9};
    for (int step = 0; step < 3000; step++) {
        auto at = std::next(items.begin(), below(items.size()));
        switch (below(8)) {
        case 0: items.insert(at, step); break;
        case 1: items.insert(at, more, more + 3); break;
        case 2: items.emplace(items.begin(), step); break;
        case 3: items.push_back(items.front()); break;
        case 4: items.erase(at), items.emplace_back(step); break;
        case 5: items.push_back(step), items.erase(items.begin()); break;
        case 6: items.resize(items.size() + 2), items.pop_back(); break;
        default: items.erase(std::prev(items.end()), items.end()), items.push_back(4);
        }
    }
    C copy = items, moved = std::move(items);
    copy.back() = -1;
    printf("%d %d %d ", copy == moved, copy < moved, int(*moved.rbegin()));
    report(name, moved);
}

template <class C, class Make> void associative(const char *name, Make make)
{
    C items;
    size_t erased = 0, found = 0;
    for (int step = 0; step < 3000; step++) {
        items.insert(make(below(700), step));
        if (step % 3 == 0)
            erased += items.erase(below(700));
        found += items.count(below(700));
    }
    C copy = items, moved;
    moved = std::move(items);
    printf("%zu %zu %d ", erased, found, copy == moved);
    for (auto at = copy.begin(); at != copy.end();)
        at = weight(*at) % 2 ? copy.erase(at) : std::next(at);
    report(name, copy);
}

static void adaptors()
{
    std::queue<int> queue;
    std::stack<int> stack;
    std::priority_queue<std::pair<int, int>, std::vector<std::pair<int, int>>, std::greater<>> nearest;
    std::vector<int> order;
    for (int step = 0; step < 2000; step++) {
        queue.push(step), stack.emplace(step), nearest.push({below(50), step});
        if (below(4)) {
            order.insert(order.end(), {queue.front(), stack.top(), nearest.top().second});
            queue.pop(), stack.pop(), nearest.pop();
        }
    }
    report("adaptors", order);
}

int main()
{
    sequence<std::vector<int>>("vector");
    sequence<std::vector<Counted>>("vector of objects");
    sequence<std::deque<Counted>>("deque");
    sequence<std::list<Counted>>("list");
    auto key = [](int key, int) { return key; };
    auto entry = [](int key, int step) { return std::make_pair(key, Counted(step)); };
    associative<std::set<int, std::greater<int>>>("set", key);
    associative<std::multiset<int>>("multiset", key);
    associative<std::unordered_set<int>>("unordered_set", key);
    associative<std::map<int, Counted>>("map", entry);
    associative<std::multimap<int, Counted>>("multimap", entry);
    associative<std::unordered_map<int, Counted>>("unordered_map", entry);
    adaptors();
    printf("alive %d\n", Counted::alive);

    std::unordered_map<std::string, int> words = {{"1", 2}, {"3", 4}};
    std::map<std::string, std::vector<int>> groups;
    for (int step = 0; step < 300; step++)
        words[std::to_string(below(100))]++, groups[step % 2 ? "odd" : "even"].push_back(step);
    report("words", words);
    for (const auto &[name, members] : groups)
        report(name.c_str(), members);
    std::set<int> marks = {5, 1, 9, 5};
    printf("%d %d %d\n", *marks.lower_bound(5), *marks.upper_bound(5), marks.insert(9).second);

    std::list<int> chain = {4, 1, 3, 3, 9, 1};
    chain.sort(), chain.unique(), chain.remove(3), chain.reverse(), chain.push_front(0);
    report("chain", chain);
    std::deque<int> ends(600, 1);
    std::generate(ends.begin(), ends.end(), [] { return below(1000); });
    std::sort(ends.begin(), ends.end());
    report("sorted deque", ends);
    std::array<int, 3> three = {3, 1, 2};
    report("array", three);
}
