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

// The counts of buckets that libstdc++ chooses among.
inline size_t __bucket_count_for(size_t least)
{
    static const unsigned primes[] = {
        2,          3,          5,          7,          11,         13,         17,         19,         23,
        29,         31,         37,         41,         43,         47,         53,         59,         61,
        67,         71,         73,         79,         83,         89,         97,         103,        109,
        113,        127,        137,        139,        149,        157,        167,        179,        193,
        199,        211,        227,        241,        257,        277,        293,        313,        337,
        359,        383,        409,        439,        467,        503,        541,        577,        619,
        661,        709,        761,        823,        887,        953,        1031,       1109,       1193,
        1289,       1381,       1493,       1613,       1741,       1879,       2029,       2179,       2357,
        2549,       2753,       2971,       3209,       3469,       3739,       4027,       4349,       4703,
        5087,       5503,       5953,       6427,       6949,       7517,       8123,       8783,       9497,
        10273,      11113,      12011,      12983,      14033,      15173,      16411,      17749,      19183,
        20753,      22447,      24281,      26267,      28411,      30727,      33223,      35933,      38873,
        42043,      45481,      49201,      53201,      57557,      62233,      67307,      72817,      78779,
        85229,      92203,      99733,      107897,     116731,     126271,     136607,     147793,     159871,
        172933,     187091,     202409,     218971,     236897,     256279,     277261,     299951,     324503,
        351061,     379787,     410857,     444487,     480881,     520241,     562841,     608903,     658753,
        712697,     771049,     834181,     902483,     976369,     1056323,    1142821,    1236397,    1337629,
        1447153,    1565659,    1693859,    1832561,    1982627,    2144977,    2320627,    2510653,    2716249,
        2938679,    3179303,    3439651,    3721303,    4026031,    4355707,    4712381,    5098259,    5515729,
        5967347,    6456007,    6984629,    7556579,    8175383,    8844859,    9569143,    10352717,   11200489,
        12117689,   13109983,   14183539,   15345007,   16601593,   17961079,   19431899,   21023161,   22744717,
        24607243,   26622317,   28802401,   31160981,   33712729,   36473443,   39460231,   42691603,   46187573,
        49969847,   54061849,   58488943,   63278561,   68460391,   74066549,   80131819,   86693767,   93793069,
        101473717,  109783337,  118773397,  128499677,  139022417,  150406843,  162723577,  176048909,  190465427,
        206062531,  222936881,  241193053,  260944219,  282312799,  305431229,  330442829,  357502601,  386778277,
        418451333,  452718089,  489790921,  529899637,  573292817,  620239453,  671030513,  725980837,  785430967,
        849749479,  919334987,  994618837,  1076067617, 1164186217, 1259520799, 1362662261, 1474249943, 1594975441,
        1725587117, 1866894511, 2019773507, 2185171673};
    return *std::lower_bound(primes, std::end(primes) - 1, least);
}

template <class E, class Hash, class Equal>
class __hash_table : public __ring<__hash_link, typename E::value_type, typename E::seen_type>
{
    using Ring = __ring<__hash_link, typename E::value_type, typename E::seen_type>;
    using Key = typename E::key_type;
    vector<__link *> buckets_; // the first node of each, or null
    float most_load_ = 1;
    mutable Hash hash_;
    mutable Equal equal_;

  public:
    using Elements = E;
    using Node = typename Ring::Node;
    using hasher = Hash;
    using key_equal = Equal;

    __hash_table() : hash_(), equal_() {}
    explicit __hash_table(size_t buckets, const Hash &hash = Hash(), const Equal &equal = Equal())
        : hash_(hash), equal_(equal)
    {
        if (buckets > 0)
            rehash(buckets);
    }
    __hash_table(const __hash_table &other)
        : buckets_(other.buckets_.size()), most_load_(other.most_load_), hash_(other.hash_), equal_(other.equal_)
    {
        for (auto value = other.rbegin(); value != other.rend(); ++value)
            place(hashed(new Node(in_place, *value)));
    }
    __hash_table(__hash_table &&other) noexcept
        : buckets_(std::move(other.buckets_)), most_load_(other.most_load_), hash_(other.hash_), equal_(other.equal_)
    {
        this->swap_nodes(other);
    }
    __SIMT_ASSIGNMENTS(__hash_table)
    void swap(__hash_table &other)
    {
        this->swap_nodes(other), buckets_.swap(other.buckets_);
        std::swap(most_load_, other.most_load_), std::swap(hash_, other.hash_), std::swap(equal_, other.equal_);
    }
    void clear() { Ring::clear(), buckets_.assign(buckets_.size(), nullptr); }

    size_t bucket_count() const { return buckets_.empty() ? 1 : buckets_.size(); }
    float load_factor() const { return float(this->size_) / bucket_count(); }
    float max_load_factor() const { return most_load_; }
    void max_load_factor(float load) { most_load_ = load; }
    size_t bucket(const Key &key) const { return hash_(key) % bucket_count(); }
    size_t bucket_size(size_t bucket) const
    {
        size_t count = 0;
        for (__link *at = first_in(bucket); is_in(at, bucket); at = at->next)
            count++;
        return count;
    }
    Hash hash_function() const { return hash_; }
    Equal key_eq() const { return equal_; }
    void reserve(size_t size) { rehash(buckets_for(size)); }
    void rehash(size_t least)
    {
        size_t needed = buckets_for(this->size_ + 1), count = __bucket_count_for(least > needed ? least : needed);
        if (count == buckets_.size())
            return;
        buckets_.assign(count, nullptr);
        __link *link = this->end_.next;
        this->size_ = 0;
        this->close();
        for (Node *previous = nullptr; link != &this->end_;) {
            Node *node = static_cast<Node *>(std::exchange(link, link->next));
            if (previous && previous->code == node->code && equal_(key_of(previous), key_of(node)))
                this->attach(node, previous->next);
            else
                place(node);
            previous = node;
        }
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
    void expect(size_t size) { rehash(size > buckets_.size() ? size : buckets_.size()); }
    void add(Node *node, __link * = nullptr)
    {
        double needed = (buckets_.empty() ? 11 : this->size_ + 1) / double(most_load_);
        if (needed > buckets_.size())
            rehash(needed >= 2 * buckets_.size() ? size_t(needed) + 1 : 2 * buckets_.size());
        place(hashed(node));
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
    Node *hashed(Node *node) const { return node->code = hash_(key_of(node)), node; }
    size_t buckets_for(size_t size) const
    {
        double exact = size / double(most_load_);
        return size_t(exact) + (size_t(exact) < exact);
    }
    __link *first_in(size_t bucket) const { return buckets_.empty() ? nullptr : buckets_[bucket]; }
    bool is_in(__link *link, size_t bucket) const
    {
        return link && link != &this->end_ && static_cast<Node *>(link)->code % buckets_.size() == bucket;
    }
    __link *find_link(const Key &key, size_t code) const
    {
        size_t bucket = code % bucket_count();
        for (__link *at = first_in(bucket); is_in(at, bucket); at = at->next) {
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
