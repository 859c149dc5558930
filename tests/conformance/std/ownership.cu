// Smart pointers, std::function, tuples and optional values.
#include <functional>
#include <iostream>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <tuple>

struct Shape {
    int id;
    explicit Shape(int id) : id(id) {}
    virtual ~Shape() { std::cout << "end " << id << '\n'; }
    int scaled(int factor) const { return id * factor; }
};
struct Square : Shape {
    std::unique_ptr<Square> next;
    explicit Square(int id) : Shape(id) {}
};
struct Self : std::enable_shared_from_this<Self> {
};

static int subtract(int a, int b)
{
    return a - b;
}
static std::tuple<int, std::string, double> record()
{
    return {1, "two", 3.5};
}

static void pointers()
{
    auto head = std::make_unique<Square>(1);
    head->next.reset(new Square(2));
    head = std::move(head->next);
    std::unique_ptr<Shape> base;
    base = std::move(head);
    std::shared_ptr<Shape> first = std::move(base), second = first;
    std::weak_ptr<Shape> weak = first;
    std::cout << (head == nullptr) << first.use_count() << weak.lock()->id << '\n';
    first.reset();
    second = std::make_shared<Square>(3);
    std::cout << weak.expired() << std::static_pointer_cast<Square>(second)->id << '\n';
    std::shared_ptr<int> array(new int[2]{4, 5}, [](int *items) { std::cout << items[1] << '\n', delete[] items; });
    auto self = std::make_shared<Self>();
    std::cout << self->shared_from_this().use_count() << '\n';
    std::map<int, std::unique_ptr<Shape>> owned;
    owned[4] = std::make_unique<Shape>(4);
    owned.erase(4);
}

static void functions()
{
    std::function<int(int, int)> binary = subtract, empty;
    std::function<long(int)> factorial = [&](int n) { return n ? n * factorial(n - 1) : 1; };
    std::function<void()> counter = [count = 0]() mutable { std::cout << ++count << ' '; }, copy;
    counter(), copy = counter, counter(), copy();
    Shape shape(6);
    int late = 0;
    auto flipped = std::bind(subtract, std::placeholders::_2, std::placeholders::_1);
    auto scaled = std::bind(&Shape::scaled, &shape, std::ref(late));
    late = 7;
    std::cout << binary(5, 3) << bool(empty) << ' ' << factorial(10) << ' ' << flipped(5, 3) << ' ' << scaled() << '\n';
}

int main()
{
    pointers();
    functions();
    auto [number, word, real] = record();
    std::cout << number << word << real << '\n';
    std::tie(number, std::ignore) = std::make_pair(8, 9);
    std::tie(word, real) = std::make_tuple("ten", 11);
    auto all = std::tuple_cat(std::make_tuple(number), std::make_tuple(word, real));
    std::cout << std::get<0>(all) << std::get<std::string>(all) << (all < record()) << (all == all)
              << std::apply(subtract, std::make_tuple(9, 2)) << '\n';
    std::optional<std::string> maybe;
    std::cout << maybe.value_or("none");
    maybe = "some";
    std::cout << maybe->size() << (maybe != std::nullopt) << '\n';
}
