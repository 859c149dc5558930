// The types of <cstddef>, which every header of the library brings along.
#pragma once
#include <stddef.h>

namespace std
{
using ::max_align_t;
using ::nullptr_t;
using ::ptrdiff_t;
using ::size_t;
enum class byte : unsigned char {};
template <class T> constexpr T to_integer(byte value) { return T(value); }
} // namespace std
