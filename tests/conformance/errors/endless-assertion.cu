constexpr int deeper(int n) { return deeper(n + 1) + 1; }
static_assert(deeper(0));
