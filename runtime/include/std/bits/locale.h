// std::locale, as far as it shapes the numbers that a stream writes.
#pragma once
#include <clocale>
#include <string>

namespace std
{
inline namespace __simt
{

template <class Char> class numpunct
{
  public:
    virtual ~numpunct() {}
    Char decimal_point() const { return do_decimal_point(); }
    Char thousands_sep() const { return do_thousands_sep(); }
    string grouping() const { return do_grouping(); }

  protected:
    virtual Char do_decimal_point() const { return '.'; }
    virtual Char do_thousands_sep() const { return ','; }
    virtual string do_grouping() const { return ""; }
};

class locale
{
    char point_ = '.', separator_ = ',', group_ = 0;

    static char *punctuate(const locale &rules, const char *text)
    {
        string number = text;
        size_t first = strspn(text, "+-"), at = first + strspn(text + first, "0123456789");
        if (number[at] == '.')
            number[at] = rules.point_;
        while (rules.group_ > 0 && at > first + rules.group_)
            number.insert(at -= rules.group_, 1, rules.separator_);
        return strdup(number.c_str());
    }

  public:
    // Null in the classic locale, so that programs which name no other do not compile it.
    char *(*__punctuate)(const locale &, const char *) = nullptr;

    constexpr locale() {}
    explicit locale(const string &name) : __punctuate(punctuate)
    {
        locale_t named = newlocale(LC_NUMERIC_MASK, name.c_str(), nullptr);
        if (!named)
            __simt_terminate("locale::facet::_S_create_c_locale name not valid");
        locale_t usual = uselocale(named);
        const lconv *rules = localeconv();
        point_ = *rules->decimal_point, group_ = *rules->grouping;
        separator_ = strlen(rules->thousands_sep) == 1 ? *rules->thousands_sep : ' ';
        freelocale(uselocale(usual));
    }
    template <class Char>
    locale(const locale &, const numpunct<Char> *facet)
        : point_(facet->decimal_point()), separator_(facet->thousands_sep()), group_(facet->grouping()[0]),
          __punctuate(punctuate)
    {
    }
    static locale classic() { return locale(); }
};

}
}
