// Distributions of real numbers, which draw from an engine as libstdc++'s do.
#pragma once
#include <bits/distribution.h>
#include <cmath>

namespace std
{
inline namespace __simt
{

// A number in [0, 1), from as many draws as it takes to fill the significand.
template <class Real, size_t Bits = 64, class Engine> Real generate_canonical(Engine &engine)
{
    constexpr unsigned long range = Engine::max() - Engine::min();
    constexpr int digits = Bits < numeric_limits<Real>::digits ? Bits : numeric_limits<Real>::digits;
    const int bits_per_draw = range == ~0UL ? 64 : 63 - __simt_leading_zeros((unsigned long long)range + 1);
    Real sum = 0, scale = 1;
    for (int bits = 0; bits < digits; bits += bits_per_draw) {
        sum += Real(engine() - Engine::min()) * scale;
        scale *= Real(range + 1.0);
    }
    return sum < scale ? sum / scale : 1 - numeric_limits<Real>::epsilon() / 2;
}

template <class Real, class Engine> Real __exponential(Engine &engine)
{
    return -std::log(1 - std::generate_canonical<Real>(engine));
}

template <class Real = double> struct uniform_real_distribution {
    __SIMT_TWO_PARAMETERS(uniform_real_distribution, Real, a, 0, Real, b, 1)
    Real min() const { return a(); }
    Real max() const { return b(); }
    template <class Engine> Real operator()(Engine &engine, const param_type &range)
    {
        return std::generate_canonical<Real>(engine) * (range.__second - range.__first) + range.__first;
    }
};

template <class Real = double> struct exponential_distribution {
    __SIMT_ONE_PARAMETER(exponential_distribution, Real, Real, lambda, 1)
    template <class Engine> Real operator()(Engine &engine, const param_type &shape)
    {
        return std::__exponential<Real>(engine) / shape.lambda();
    }
};

template <class Real = double> struct weibull_distribution {
    __SIMT_TWO_PARAMETERS(weibull_distribution, Real, a, 1, Real, b, 1)
    template <class Engine> Real operator()(Engine &engine, const param_type &shape)
    {
        return shape.b() * std::pow(std::__exponential<Real>(engine), 1 / shape.a());
    }
};

template <class Real = double> struct extreme_value_distribution {
    __SIMT_TWO_PARAMETERS(extreme_value_distribution, Real, a, 0, Real, b, 1)
    template <class Engine> Real operator()(Engine &engine, const param_type &shape)
    {
        return shape.a() - shape.b() * std::log(std::__exponential<Real>(engine));
    }
};

template <class Real = double> struct cauchy_distribution {
    __SIMT_TWO_PARAMETERS(cauchy_distribution, Real, a, 0, Real, b, 1)
    template <class Engine> Real operator()(Engine &engine, const param_type &shape)
    {
        Real turn = std::generate_canonical<Real>(engine);
        return turn == 0.5 ? (*this)(engine, shape) : shape.a() + shape.b() * std::tan(Real(M_PIl) * turn);
    }
};

// Marsaglia's polar method, which gives two numbers at a time.
template <class Real = double> class normal_distribution
{
    Real spare_ = 0;
    bool has_spare_ = false;

  public:
    __SIMT_TWO_PARAMETERS(normal_distribution, Real, mean, 0, Real, stddev, 1)
    template <class Engine> Real operator()(Engine &engine, const param_type &shape)
    {
        has_spare_ = !has_spare_;
        if (!has_spare_)
            return spare_ * shape.stddev() + shape.mean();
        Real x, y, square;
        do {
            x = 2 * std::generate_canonical<Real>(engine) - 1;
            y = 2 * std::generate_canonical<Real>(engine) - 1;
            square = x * x + y * y;
        } while (square > 1 || square == 0);
        Real factor = std::sqrt(-2 * std::log(square) / square);
        spare_ = x * factor;
        return y * factor * shape.stddev() + shape.mean();
    }
};

template <class Real = double> class lognormal_distribution
{
    normal_distribution<Real> normal_;

  public:
    __SIMT_TWO_PARAMETERS(lognormal_distribution, Real, m, 0, Real, s, 1)
    template <class Engine> Real operator()(Engine &engine, const param_type &shape)
    {
        return std::exp(shape.s() * normal_(engine) + shape.m());
    }
};

// Marsaglia and Tsang's method. A shape below 1 is raised by 1, and the result scaled back down.
template <class Real = double> class gamma_distribution
{
    normal_distribution<Real> normal_;

  public:
    __SIMT_TWO_PARAMETERS(gamma_distribution, Real, alpha, 1, Real, beta, 1)
    template <class Engine> Real operator()(Engine &engine, const param_type &shape)
    {
        const Real alpha = shape.alpha();
        const Real d = (alpha < 1 ? alpha + 1 : alpha) - Real(1) / 3, c = 1 / std::sqrt(9 * d);
        for (;;) {
            Real x = normal_(engine), v = 1 + c * x;
            if (v <= 0)
                continue;
            v = v * v * v;
            Real u = std::generate_canonical<Real>(engine);
            if (u > 1 - 0.0331 * x * x * x * x && std::log(u) > 0.5 * x * x + d * (1.0 - v + std::log(v)))
                continue;
            if (alpha >= 1)
                return d * v * shape.beta();
            while ((u = std::generate_canonical<Real>(engine)) == 0) {
            }
            return std::pow(u, 1 / alpha) * d * v * shape.beta();
        }
    }
};

template <class Real = double> class chi_squared_distribution
{
    gamma_distribution<Real> gamma_;

  public:
    __SIMT_ONE_PARAMETER(chi_squared_distribution, Real, Real, n, 1)
    template <class Engine> Real operator()(Engine &engine, const param_type &shape)
    {
        return gamma_(engine, {shape.n() / 2, 2});
    }
};

template <class Real = double> class student_t_distribution
{
    normal_distribution<Real> normal_;
    chi_squared_distribution<Real> squares_;

  public:
    __SIMT_ONE_PARAMETER(student_t_distribution, Real, Real, n, 1)
    template <class Engine> Real operator()(Engine &engine, const param_type &shape)
    {
        Real normal = normal_(engine);
        return normal * std::sqrt(shape.n() / squares_(engine, shape.n()));
    }
};

}
}
