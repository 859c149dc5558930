// Lets a header declare an operator on streams without reading them.
#pragma once

namespace std
{
inline namespace __simt
{

template <class Char> struct char_traits;
template <class Char, class Traits = char_traits<Char>> class basic_streambuf;
template <class Char, class Traits = char_traits<Char>> class basic_ostream;
template <class Char, class Traits = char_traits<Char>> class basic_istream;
using streambuf = basic_streambuf<char>;
using ostream = basic_ostream<char>;
using istream = basic_istream<char>;

}
}
