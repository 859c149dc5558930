// These are refused by name.
struct Pair { int left, right; };
auto [left, right] = Pair{1, 2};
struct Sum { int value = left + right; };
template <class... Cases> struct Overloaded : Cases... { using Cases::operator()...; };
Overloaded<Pair, Sum> *both = new Overloaded<Pair, Sum>;
