// optional, variant and any, with type_index.
#include <any>
#include <iostream>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <typeindex>
#include <unordered_map>
#include <variant>
#include <vector>

template <class... T> void show(const T &...values)
{
    ((std::cout << values << ' '), ...) << '\n';
}

struct Counted {
    static inline int alive;
    Counted() { alive++; }
    Counted(const Counted &) { alive++; }
    ~Counted() { alive--; }
};

constexpr std::optional<int> halved(int n)
{
    return n % 2 ? std::nullopt : std::optional<int>(n / 2);
}
static_assert(*halved(8) == 4 && !halved(3) && halved(3).value_or(7) == 7);
static_assert(std::is_trivially_copyable_v<std::optional<float>> && sizeof(std::optional<int>) == 8);

void optionals()
{
    std::optional<std::string> none, word = "word", copy = word;
    show(none < word, word == "word", "a" < word, none == std::nullopt, std::nullopt < word, none != "x", word >= copy);
    copy = none, none = word, word = {};
    show(bool(copy), *none, word.value_or("empty"), word.emplace(3, 'x'), std::optional<long>(halved(6)).value());
    std::optional<std::unique_ptr<int>> owner = std::make_unique<int>(5);
    std::unique_ptr<int> taken = *std::move(owner);
    std::optional<int> number = 3;
    number = {};
    show(*taken, *owner == nullptr, number.has_value(), std::hash<std::optional<int>>()(halved(10)));
    std::vector<std::optional<Counted>> many(3, Counted());
    many[1].reset(), many.emplace_back(), many[3] = many[0];
    show(Counted::alive);
}

void variants()
{
    using Value = std::variant<std::monostate, int, double, std::string>;
    Value a, b = 2, c = 2.5, d = "text";
    show(a.index(), b.index(), c.index(), d.index(), a<b, d> c, b == Value(2), b != c, std::variant_size_v<Value>);
    a = d, d.emplace<1>(7), b.swap(c);
    show(std::get<3>(a), std::get<int>(d), *std::get_if<double>(&b), !std::get_if<0>(&b));
    std::variant<int, int> twice(std::in_place_index<1>, 4);
    std::variant<int, float> real(std::in_place_type<float>, 3);
    show(twice.index(), std::visit([](auto x, auto y) -> double { return x / y; }, twice, real), sizeof real);
    std::variant<int, Counted> held = Counted();
    show(Counted::alive, (held = 1, Counted::alive + 0));
}

void anys()
{
    std::any empty, number = 5, text = std::string("any"), copy = text;
    std::any_cast<std::string &>(copy) += "thing";
    show(empty.has_value(), std::any_cast<int>(number), std::any_cast<const std::string &>(text),
         std::any_cast<std::string>(std::move(copy)), !std::any_cast<long>(&number), empty.type() == typeid(void));
    number = Counted(), empty = number;
    show(Counted::alive);
    number.reset(), empty.emplace<float>(1.5f);
    show(Counted::alive, std::any_cast<float>(empty), std::any_cast<std::string>(std::make_any<std::string>(2, 'z')));

    std::unordered_map<std::type_index, int> sizes = {{typeid(float), 4}, {typeid(char), 1}};
    std::map<std::type_index, int> counts;
    counts[typeid(int)]++, counts[text.type()]++, counts[typeid(int)]++;
    show(sizes.at(empty.type()), counts.size(), counts[typeid(int)], std::type_index(typeid(int)).name());
}

int main()
{
    optionals(), variants(), anys();
}
