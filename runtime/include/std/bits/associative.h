// The members of all maps and sets, written on an index: a search tree or a hash table over a ring of nodes.
//
// An index has find_link and equal_links, which search for a key; add, which takes a new node; remove; and expect,
// which is told how many nodes a constructor will add.
#pragma once
#include <bits/nodes.h>

namespace std
{
inline namespace __simt
{

template <class Key, class Mapped> struct __map_elements {
    using key_type = Key;
    using value_type = pair<const Key, Mapped>;
    using seen_type = value_type;
    static const Key &key(const value_type &value) { return value.first; }
};
template <class Key> struct __set_elements {
    using key_type = Key;
    using value_type = Key;
    using seen_type = const Key;
    static const Key &key(const Key &value) { return value; }
};

template <class Index, bool Unique> class __associative : public Index
{
    using Elements = typename Index::Elements;
    using Node = typename Index::Node;

  public:
    using key_type = typename Elements::key_type;
    using value_type = typename Elements::value_type;
    using iterator = typename Index::iterator;
    using const_iterator = typename Index::const_iterator;
    using Index::Index;

    __associative() {}
    template <class It, class... Options, class = __category_of<It>>
    __associative(It first, It last, const Options &...options) : Index(options...)
    {
        if constexpr (!Unique && __is_base_of(forward_iterator_tag, __category_of<It>))
            this->expect(std::distance(first, last));
        insert(first, last);
    }
    template <class... Options>
    __associative(initializer_list<value_type> items, const Options &...options)
        : __associative(items.begin(), items.end(), options...)
    {
    }

    iterator find(const key_type &key) { return iterator(this->find_link(key)); }
    const_iterator find(const key_type &key) const { return const_iterator(this->find_link(key)); }
    bool contains(const key_type &key) const { return find(key) != this->end(); }
    pair<iterator, iterator> equal_range(const key_type &key)
    {
        pair<__link *, __link *> links = this->equal_links(key);
        return pair<iterator, iterator>(iterator(links.first), iterator(links.second));
    }
    pair<const_iterator, const_iterator> equal_range(const key_type &key) const
    {
        return const_cast<__associative *>(this)->equal_range(key);
    }
    size_t count(const key_type &key) const
    {
        if constexpr (Unique)
            return contains(key);
        pair<const_iterator, const_iterator> range = equal_range(key);
        return std::distance(range.first, range.second);
    }

    template <class... Arguments> auto emplace(Arguments &&...arguments)
    {
        Node *node = new Node(in_place, static_cast<Arguments &&>(arguments)...);
        if constexpr (Unique) {
            iterator present = find(Elements::key(node->value));
            if (present == this->end())
                return this->add(node), pair<iterator, bool>(iterator(node), true);
            delete node;
            return pair<iterator, bool>(present, false);
        } else {
            return this->add(node), iterator(node);
        }
    }
    template <class... Arguments> iterator emplace_hint(const_iterator hint, Arguments &&...arguments)
    {
        if constexpr (Unique) {
            return emplace(static_cast<Arguments &&>(arguments)...).first;
        } else {
            Node *node = new Node(in_place, static_cast<Arguments &&>(arguments)...);
            return this->add(node, hint.__at), iterator(node);
        }
    }
    auto insert(value_type value) { return emplace(std::move(value)); }
    iterator insert(const_iterator hint, value_type value) { return emplace_hint(hint, std::move(value)); }
    void insert(initializer_list<value_type> items) { insert(items.begin(), items.end()); }
    template <class It, class = __category_of<It>> void insert(It first, It last)
    {
        for (; first != last; ++first)
            emplace(*first);
    }
    template <class Other> void merge(Other &other)
    {
        for (auto at = other.begin(); at != other.end();)
            at = Unique && contains(Elements::key(*at)) ? std::next(at) : (emplace(std::move(*at)), other.erase(at));
    }

    iterator erase(const_iterator at) { return erase(at, std::next(at)); }
    iterator erase(const_iterator first, const_iterator last)
    {
        while (first != last) {
            Node *node = static_cast<Node *>(first++.__at);
            this->remove(node);
            delete node;
        }
        return iterator(last.__at);
    }
    size_t erase(const key_type &key)
    {
        size_t before = this->size();
        pair<iterator, iterator> range = equal_range(key);
        erase(range.first, range.second);
        return before - this->size();
    }
};

template <class Index, class Mapped> struct __multiple_map : __associative<Index, false> {
    using mapped_type = Mapped;
    using __associative<Index, false>::__associative;
};

// A map that holds each key once.
template <class Index, class Key, class Mapped> class __unique_map : public __associative<Index, true>
{
  public:
    using mapped_type = Mapped;
    using iterator = typename Index::iterator;
    using __associative<Index, true>::__associative;

    Mapped &operator[](const Key &key) { return try_emplace(key).first->second; }
    const Mapped &at(const Key &key) const { return const_cast<__unique_map *>(this)->at(key); }
    Mapped &at(const Key &key)
    {
        iterator found = this->find(key);
        if (found == this->end())
            __simt_terminate("map::at");
        return found->second;
    }
    template <class... Arguments> pair<iterator, bool> try_emplace(const Key &key, Arguments &&...arguments)
    {
        iterator found = this->find(key);
        if (found != this->end())
            return pair<iterator, bool>(found, false);
        auto node = new typename Index::Node(in_place, in_place, key, static_cast<Arguments &&>(arguments)...);
        return this->add(node), pair<iterator, bool>(iterator(node), true);
    }
    pair<iterator, bool> insert_or_assign(const Key &key, Mapped value)
    {
        pair<iterator, bool> result = try_emplace(key, std::move(value));
        if (!result.second)
            result.first->second = std::move(value);
        return result;
    }
};

// The constructors of a container that adds nothing to its base.
#define __SIMT_ASSOCIATIVE(Self, ...) \
    class Self : public __VA_ARGS__ \
    { \
        using Base = __VA_ARGS__; \
\
      public: \
        using Base::Base; \
        Self() {} \
        Self(initializer_list<typename Base::value_type> items) : Base(items) {} \
    }

}
}
