// The index of ordered maps and sets: a treap, which random priorities keep balanced.
#pragma once
#include <bits/associative.h>

namespace std
{
inline namespace __simt
{

struct __tree_link : __link {
    __tree_link *parent, *children[2];
    unsigned priority;

    __tree_link *&owner(__tree_link *&root) { return parent ? parent->children[parent->children[1] == this] : root; }
    // Takes the parent's place.
    void rise(__tree_link *&root)
    {
        __tree_link *above = parent;
        int side = above->children[1] == this;
        above->owner(root) = this;
        parent = above->parent;
        if ((above->children[side] = children[!side]))
            children[!side]->parent = above;
        children[!side] = above, above->parent = this;
    }
    void enter(__tree_link *&root, __tree_link *above, int side)
    {
        size_t mixed = size_t(this) * 0x9e3779b97f4a7c15;
        priority = (mixed ^ mixed >> 32) * 0x9e3779b97f4a7c15 >> 32;
        parent = above, children[0] = children[1] = nullptr;
        (above ? above->children[side] : root) = this;
        while (parent && parent->priority < priority)
            rise(root);
    }
    void leave(__tree_link *&root)
    {
        while (children[0] || children[1])
            children[!children[0] || (children[1] && children[1]->priority > children[0]->priority)]->rise(root);
        owner(root) = nullptr;
    }
};

template <class E, class Less>
class __search_tree : public __ring<__tree_link, typename E::value_type, typename E::seen_type>
{
    using Ring = __ring<__tree_link, typename E::value_type, typename E::seen_type>;
    using Key = typename E::key_type;
    __tree_link *root_ = nullptr;
    mutable Less less_;

  public:
    using Elements = E;
    using Node = typename Ring::Node;
    using iterator = typename Ring::iterator;
    using const_iterator = typename Ring::const_iterator;
    using key_compare = Less;

    __search_tree() : less_() {}
    explicit __search_tree(const Less &less) : less_(less) {}
    __search_tree(const __search_tree &other) : less_(other.less_)
    {
        for (const auto &value : other)
            add(new Node(in_place, value));
    }
    __search_tree(__search_tree &&other) noexcept : root_(std::exchange(other.root_, nullptr)), less_(other.less_)
    {
        this->swap_nodes(other);
    }
    __SIMT_ASSIGNMENTS(__search_tree)
    void swap(__search_tree &other)
    {
        this->swap_nodes(other);
        std::swap(root_, other.root_), std::swap(less_, other.less_);
    }
    void clear() { Ring::clear(), root_ = nullptr; }

    Less key_comp() const { return less_; }
    iterator lower_bound(const Key &key) { return iterator(bound(key, false)); }
    iterator upper_bound(const Key &key) { return iterator(bound(key, true)); }
    const_iterator lower_bound(const Key &key) const { return const_iterator(bound(key, false)); }
    const_iterator upper_bound(const Key &key) const { return const_iterator(bound(key, true)); }

  protected:
    const __link *find_link(const Key &key) const
    {
        __link *first = bound(key, false);
        return first == &this->end_ || less_(key, key_of(first)) ? &this->end_ : first;
    }
    pair<__link *, __link *> equal_links(const Key &key) { return {bound(key, false), bound(key, true)}; }
    void expect(size_t) {}
    // Among equal keys, the node goes as near as it can to the place before `hint`, or else last.
    void add(Node *node, __link *hint = nullptr)
    {
        const Key &key = key_of(node);
        bool is_last = !hint || hint == &this->end_ || less_(key, key_of(hint));
        __link *next = is_last || less_(key_of(hint), key) ? bound(key, is_last) : hint;
        // Of two neighbours, one has no child on the side of the other.
        bool side = next == &this->end_ || static_cast<Node *>(next)->children[0];
        node->enter(root_, root_ ? static_cast<Node *>(side ? next->previous : next) : nullptr, side);
        this->attach(node, next);
    }
    void remove(Node *node) { node->leave(root_), this->detach(node); }

  private:
    static const Key &key_of(__link *link) { return E::key(static_cast<Node *>(link)->value); }
    __link *bound(const Key &key, bool upper) const
    {
        __link *found = const_cast<__link *>(&this->end_);
        for (__tree_link *at = root_; at;) {
            bool later = upper ? !less_(key, key_of(at)) : less_(key_of(at), key);
            if (!later)
                found = at;
            at = at->children[later];
        }
        return found;
    }
};

}
}
