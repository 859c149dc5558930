// What stack, queue and priority_queue have in common.
#pragma once
#include <deque>

namespace std
{
inline namespace __simt
{

template <class Container> class __adaptor
{
  protected:
    Container c;

  public:
    using container_type = Container;
    using value_type = typename Container::value_type;
    using size_type = size_t;

    __adaptor() {}
    explicit __adaptor(Container items) : c(std::move(items)) {}
    size_t size() const { return c.size(); }
    bool empty() const { return c.empty(); }
    void swap(__adaptor &other) { c.swap(other.c); }
    void push(const value_type &value) { c.push_back(value); }
    void push(value_type &&value) { c.push_back(std::move(value)); }
    template <class... Arguments> value_type &emplace(Arguments &&...arguments)
    {
        return c.emplace_back(static_cast<Arguments &&>(arguments)...);
    }
    bool operator==(const __adaptor &other) const { return c == other.c; }
    bool operator!=(const __adaptor &other) const { return c != other.c; }
};

}
}
