// The message says what is wrong with a template's arguments.
#include <type_traits>
template <int Block> __global__ void reduce(int *values) {}
template <class T> typename T::value_type first(T container);
template <class T, std::enable_if_t<std::is_integral_v<T>, int> = 0> void whole(T value);

int main(int argc, char **)
{
    reduce<argc><<<1, argc>>>(nullptr);
    first(3);
    whole(2.5);
    for (int i = 0, i < argc, i++) {}
}
