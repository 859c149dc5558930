// The index of unordered maps and sets. The nodes of a bucket are neighbours in the ring. A new one goes to the front
// of its bucket, and a new bucket to the front of the ring, which lists elements in the order that libstdc++ does.
#pragma once
#include <bits/associative.h>
#include <vector>

namespace std
{
inline namespace __simt
{

struct __hash_link : __link {
    size_t code;
};

inline size_t __bucket_count_for(size_t size)
{
    static const unsigned primes[] = {13,      29,      59,      127,      257,      541,      1109,      2357,
                                      5087,    10273,   20753,   42043,    85229,    172933,   351061,    712697,
                                      1447153, 2938679, 5967347, 12117689, 24607243, 49969847, 101473717, 206062531};
    for (size_t prime : primes) {
        if (prime >= size)
            return prime;
    }
    return 2 * size + 1;
}

template <class E, class Hash, class Equal>
class __hash_table : public __ring<__hash_link, typename E::value_type, typename E::seen_type>
{
    using Ring = __ring<__hash_link, typename E::value_type, typename E::seen_type>;
    using Key = typename E::key_type;
    vector<__link *> buckets_; // the first node of each, or null
    mutable Hash hash_;
    mutable Equal equal_;

  public:
    using Elements = E;
    using Node = typename Ring::Node;
    using hasher = Hash;
    using key_equal = Equal;

    __hash_table() : hash_(), equal_() {}
    explicit __hash_table(size_t size, const Hash &hash = Hash(), const Equal &equal = Equal())
        : hash_(hash), equal_(equal)
    {
        reserve(size);
    }
    __hash_table(const __hash_table &other) : __hash_table(other.buckets_.size(), other.hash_, other.equal_)
    {
        for (auto value = other.rbegin(); value != other.rend(); ++value)
            add(new Node(in_place, *value));
    }
    __hash_table(__hash_table &&other) noexcept
        : buckets_(std::move(other.buckets_)), hash_(other.hash_), equal_(other.equal_)
    {
        this->swap_nodes(other);
    }
    __SIMT_ASSIGNMENTS(__hash_table)
    void swap(__hash_table &other)
    {
        this->swap_nodes(other), buckets_.swap(other.buckets_);
        std::swap(hash_, other.hash_), std::swap(equal_, other.equal_);
    }
    void clear() { Ring::clear(), buckets_.assign(buckets_.size(), nullptr); }

    size_t bucket_count() const { return buckets_.empty() ? 1 : buckets_.size(); }
    float load_factor() const { return float(this->size_) / bucket_count(); }
    void max_load_factor(float) {}
    void rehash(size_t size) { reserve(size); }
    void reserve(size_t size)
    {
        if (size <= buckets_.size())
            return;
        buckets_.assign(__bucket_count_for(size), nullptr);
        __link *link = this->end_.next;
        this->size_ = 0;
        this->close();
        while (link != &this->end_)
            place(static_cast<Node *>(std::exchange(link, link->next)));
    }

    bool operator==(const __hash_table &other) const
    {
        for (const auto &value : *this) {
            if (copies(value) != other.copies(value))
                return false;
        }
        return this->size_ == other.size_;
    }
    bool operator!=(const __hash_table &other) const { return !(*this == other); }

  protected:
    __link *find_link(const Key &key) const { return find_link(key, hash_(key)); }
    pair<__link *, __link *> equal_links(const Key &key) const
    {
        __link *first = find_link(key), *last = first;
        while (last != &this->end_ && equal_(key, key_of(last)))
            last = last->next;
        return {first, last};
    }
    void add(Node *node)
    {
        node->code = hash_(key_of(node));
        reserve(this->size_ + 1);
        place(node);
    }
    void remove(Node *node)
    {
        size_t bucket = node->code % buckets_.size();
        if (buckets_[bucket] == node)
            buckets_[bucket] = is_in(node->next, bucket) ? node->next : nullptr;
        this->detach(node);
    }

  private:
    static const Key &key_of(__link *link) { return E::key(static_cast<Node *>(link)->value); }
    bool is_in(__link *link, size_t bucket) const
    {
        return link && link != &this->end_ && static_cast<Node *>(link)->code % buckets_.size() == bucket;
    }
    __link *find_link(const Key &key, size_t code) const
    {
        size_t bucket = code % bucket_count();
        for (__link *at = buckets_.empty() ? nullptr : buckets_[bucket]; is_in(at, bucket); at = at->next) {
            if (static_cast<Node *>(at)->code == code && equal_(key, key_of(at)))
                return at;
        }
        return const_cast<__link *>(&this->end_);
    }
    // Equal keys stay together.
    void place(Node *node)
    {
        __link *&first = buckets_[node->code % buckets_.size()], *twin = find_link(key_of(node), node->code);
        __link *next = twin != &this->end_ ? twin : first ? first : this->end_.next;
        this->attach(node, next);
        if (!first || next == first)
            first = node;
    }
    size_t copies(const typename E::value_type &value) const
    {
        size_t count = 0;
        for (auto links = equal_links(E::key(value)); links.first != links.second; links.first = links.first->next)
            count += static_cast<Node *>(links.first)->value == value;
        return count;
    }
};

}
}
