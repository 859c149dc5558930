// What typeid and dynamic_cast become, on the host. The compiler looks these names up.
#pragma once
#include <simt/language.h>

namespace std
{
// The compiler makes these, and a vtable points to its class's.
struct type_info {
    const void *__foreign; // not null in one of g++'s, which may lack __base
    const char *__name;
    const type_info *__base;

    type_info(const type_info &) = delete;
    const char *name() const { return __name + (*__name == '*'); }
    bool operator==(const type_info &other) const { return this == &other || (*__name != '*' && !compare(other)); }
    bool operator!=(const type_info &other) const { return !(*this == other); }
    bool before(const type_info &other) const { return compare(other) < 0; }
    size_t hash_code() const
    {
        size_t hash = 0;
        for (const char *letter = __name; *letter; letter++)
            hash = hash * 31 + *letter;
        return hash;
    }

  private:
    int compare(const type_info &other) const
    {
        const char *a = __name, *b = other.__name;
        while (*a && *a == *b)
            a++, b++;
        return *a - *b;
    }
};
} // namespace std

template <class T> __host__ const std::type_info &__simt_static_type(T *)
{
    return *(const std::type_info *)__simt_type_info((T *)nullptr);
}

template <class T> __host__ const std::type_info &__simt_dynamic_type(const T &object)
{
    return *(*(const std::type_info *const *const *)&reinterpret_cast<const char &>(object))[-1];
}

// With single inheritance, all polymorphic bases of an object start where it does.
template <class To, class From> __host__ To *__simt_cast_pointer(To *, From *object)
{
    if (!object || __is_same(const To, const void))
        return (To *)(void *)object;
    for (const std::type_info *type = &__simt_dynamic_type(*object); type; type = type->__base) {
        if (*type == typeid(To))
            return (To *)(void *)object;
        if (type->__foreign)
            __simt_terminate("simtcc cannot apply dynamic_cast to an object whose class another compiler built");
    }
    return nullptr;
}

template <class To, class From> __host__ To &__simt_cast_reference(To *, From &&object)
{
    To *found = __simt_cast_pointer((To *)nullptr, &object);
    if (!found)
        __simt_terminate("std::bad_cast");
    return *found;
}
