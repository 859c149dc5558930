// What only C++20 or gcc has is refused by name.
template <class T> concept Small = sizeof(T) < 4;
template <class T> int narrow(T) requires(sizeof(T) < 4);
consteval int one() { return 1; }
struct Version { int major; auto operator<=>(const Version &) const = default; };
int twice(auto value);
float _Complex root;
