// Each instance needs the next.
template <int N> int count() { return count<N + 1>(); }

int main() { return count<0>(); }
