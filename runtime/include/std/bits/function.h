// std::function and std::reference_wrapper.
#pragma once
#include <new>
#include <utility>

namespace std
{
inline namespace __simt
{

template <class T> class reference_wrapper
{
    T *target_;

  public:
    using type = T;
    constexpr reference_wrapper(T &target) : target_(std::addressof(target)) {}
    constexpr operator T &() const { return *target_; }
    constexpr T &get() const { return *target_; }
    template <class... Arguments>
    constexpr invoke_result_t<T &, Arguments...> operator()(Arguments &&...arguments) const
    {
        return std::invoke(*target_, static_cast<Arguments &&>(arguments)...);
    }
};
template <class T> constexpr reference_wrapper<T> ref(T &target) { return target; }
template <class T> constexpr reference_wrapper<const T> cref(const T &target) { return target; }

template <class Signature> class function;
template <class Result, class... Arguments> class function<Result(Arguments...)>
{
    struct Target {
        virtual ~Target() {}
        virtual Target *clone() const = 0;
        virtual Result call(Arguments &&...arguments) = 0;
    };
    template <class F> struct Holder : Target {
        F f;
        explicit Holder(F f) : f(static_cast<F &&>(f)) {}
        Target *clone() const override { return new Holder(f); }
        Result call(Arguments &&...arguments) override
        {
            return static_cast<Result>(std::invoke(f, static_cast<Arguments &&>(arguments)...));
        }
    };
    Target *target_ = nullptr;

  public:
    using result_type = Result;

    function() {}
    function(nullptr_t) {}
    function(const function &other) : target_(other.target_ ? other.target_->clone() : nullptr) {}
    function(function &&other) noexcept { swap(other); }
    template <class F, class = enable_if_t<!__is_same(F, function)>, class Given = invoke_result_t<F &, Arguments...>,
              class = enable_if_t<__is_same(Result, void) || __is_convertible(Given, Result)>>
    function(F f)
    {
        if constexpr (!__is_class(F)) {
            if (!f)
                return;
        }
        target_ = new Holder<F>(static_cast<F &&>(f));
    }
    ~function() { delete target_; }
    function &operator=(function other) { return swap(other), *this; }
    void swap(function &other) noexcept { std::swap(target_, other.target_); }

    explicit operator bool() const { return target_ != nullptr; }
    bool operator==(nullptr_t) const { return target_ == nullptr; }
    bool operator!=(nullptr_t) const { return target_ != nullptr; }
    friend bool operator==(nullptr_t, const function &f) { return !f; }
    friend bool operator!=(nullptr_t, const function &f) { return !!f; }
    Result operator()(Arguments... arguments) const
    {
        if (!target_)
            __simt_terminate("bad_function_call");
        return target_->call(static_cast<Arguments &&>(arguments)...);
    }
};
template <class Result, class... Arguments> function(Result (*)(Arguments...)) -> function<Result(Arguments...)>;

}
}
