// The members of a distribution that follow from its parameters, and from its call with an engine and a param_type.
#pragma once

#define __SIMT_DISTRIBUTION(Self, Result) \
    using result_type = Result; \
    Self() {} \
    explicit Self(const param_type &parameters) : parameters_(parameters) {} \
    param_type param() const { return parameters_; } \
    void param(const param_type &parameters) { parameters_ = parameters; } \
    void reset() { *this = Self(parameters_); } \
    template <class Engine> Result operator()(Engine &engine) { return (*this)(engine, parameters_); } \
\
  private: \
    param_type parameters_; \
\
  public:

#define __SIMT_ONE_PARAMETER(Self, Result, T, name, usual) \
    struct param_type { \
        T __value; \
        param_type(T value = usual) : __value(value) {} \
        T name() const { return __value; } \
    }; \
    explicit Self(T value) : parameters_(value) {} \
    T name() const { return parameters_.__value; } \
    __SIMT_DISTRIBUTION(Self, Result)

// The first parameter has the type of the result.
#define __SIMT_TWO_PARAMETERS(Self, T, first, first_usual, U, second, second_usual) \
    struct param_type { \
        T __first; \
        U __second; \
        param_type(T a = first_usual, U b = second_usual) : __first(a), __second(b) {} \
        T first() const { return __first; } \
        U second() const { return __second; } \
    }; \
    explicit Self(T a, U b = second_usual) : parameters_(a, b) {} \
    T first() const { return parameters_.__first; } \
    U second() const { return parameters_.__second; } \
    __SIMT_DISTRIBUTION(Self, T)
