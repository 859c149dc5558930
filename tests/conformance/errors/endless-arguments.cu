// Each instance needs one whose arguments nest deeper.
template <class T> struct Box {};
template <class T> void wrap(T) { wrap(Box<Box<T>>()); }

int main() { wrap(1); }
