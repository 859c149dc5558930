// Distributions that draw from an engine as libstdc++'s do.
#pragma once
#include <bits/sums.h>
#include <bits/uniform_int.h>
#include <cmath>
#include <vector>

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

// The members of a distribution with two parameters, which follow from its call with a param_type.
#define __SIMT_DISTRIBUTION(Self, first, first_default, second) \
  public: \
    using result_type = Real; \
    struct param_type { \
        Real first, second; \
        param_type(Real first = first_default, Real second = 1) : first(first), second(second) {} \
    }; \
    Self() {} \
    explicit Self(Real first, Real second = 1) : parameters_(first, second) {} \
    explicit Self(const param_type &parameters) : parameters_(parameters) {} \
    Real first() const { return parameters_.first; } \
    Real second() const { return parameters_.second; } \
    param_type param() const { return parameters_; } \
    void param(const param_type &parameters) { parameters_ = parameters; } \
    template <class Engine> Real operator()(Engine &engine) { return (*this)(engine, parameters_); } \
\
  private: \
    param_type parameters_;

template <class Real = double> class uniform_real_distribution
{
    __SIMT_DISTRIBUTION(uniform_real_distribution, a, 0, b)

  public:
    void reset() {}
    Real min() const { return a(); }
    Real max() const { return b(); }
    template <class Engine> Real operator()(Engine &engine, const param_type &range)
    {
        return std::generate_canonical<Real>(engine) * (range.b - range.a) + range.a;
    }
};

// Marsaglia's polar method, which gives two numbers at a time.
template <class Real = double> class normal_distribution
{
    __SIMT_DISTRIBUTION(normal_distribution, mean, 0, stddev)
    Real spare_ = 0;
    bool has_spare_ = false;

  public:
    void reset() { has_spare_ = false; }
    template <class Engine> Real operator()(Engine &engine, const param_type &shape)
    {
        has_spare_ = !has_spare_;
        if (!has_spare_)
            return spare_ * shape.stddev + shape.mean;
        Real x, y, square;
        do {
            x = 2 * std::generate_canonical<Real>(engine) - 1;
            y = 2 * std::generate_canonical<Real>(engine) - 1;
            square = x * x + y * y;
        } while (square > 1 || square == 0);
        Real factor = std::sqrt(-2 * std::log(square) / square);
        spare_ = x * factor;
        return y * factor * shape.stddev + shape.mean;
    }
};

template <class Real = double> class lognormal_distribution
{
    __SIMT_DISTRIBUTION(lognormal_distribution, m, 0, s)
    normal_distribution<Real> normal_;

  public:
    void reset() { normal_.reset(); }
    template <class Engine> Real operator()(Engine &engine, const param_type &shape)
    {
        return std::exp(shape.s * normal_(engine) + shape.m);
    }
};

template <class Real = double> class exponential_distribution
{
    Real lambda_;

  public:
    using result_type = Real;
    explicit exponential_distribution(Real lambda = 1) : lambda_(lambda) {}
    Real lambda() const { return lambda_; }
    template <class Engine> Real operator()(Engine &engine)
    {
        return -std::log(1 - std::generate_canonical<Real>(engine)) / lambda_;
    }
};

// Marsaglia and Tsang's method. A shape below 1 is raised by 1, and the result scaled back down.
template <class Real = double> class gamma_distribution
{
    __SIMT_DISTRIBUTION(gamma_distribution, alpha, 1, beta)
    normal_distribution<Real> normal_;

  public:
    void reset() { normal_.reset(); }
    template <class Engine> Real operator()(Engine &engine, const param_type &shape)
    {
        const Real d = (shape.alpha < 1 ? shape.alpha + 1 : shape.alpha) - Real(1) / 3, c = 1 / std::sqrt(9 * d);
        for (;;) {
            Real x = normal_(engine), v = 1 + c * x;
            if (v <= 0)
                continue;
            v = v * v * v;
            Real u = std::generate_canonical<Real>(engine);
            if (u > 1 - 0.0331 * x * x * x * x && std::log(u) > 0.5 * x * x + d * (1.0 - v + std::log(v)))
                continue;
            if (shape.alpha >= 1)
                return d * v * shape.beta;
            while ((u = std::generate_canonical<Real>(engine)) == 0) {
            }
            return std::pow(u, 1 / shape.alpha) * d * v * shape.beta;
        }
    }
};

template <class T = int> class geometric_distribution
{
    double p_;

  public:
    using result_type = T;
    explicit geometric_distribution(double p = 0.5) : p_(p) {}
    double p() const { return p_; }
    template <class Engine> T operator()(Engine &engine)
    {
        return T(std::log(1 - std::generate_canonical<double>(engine)) / std::log(1 - p_));
    }
};

template <class T = int> class poisson_distribution
{
    double mean_;
    normal_distribution<double> normal_;

    // Devroye's rejection method ("Non-Uniform Random Variate Generation", X.3). It proposes an offset from the mode
    // under a hat in six parts: two half normals, the three nearest values, and an exponential tail.
    template <class Engine> double by_rejection(Engine &engine)
    {
        auto exponential = [&] { return -std::log(1 - std::generate_canonical<double>(engine)); };
        const double mode = std::floor(mean_);
        const double reach = std::round(std::min(std::sqrt(2 * mode * std::log(128 * mode / M_PI)), mode));
        const double width = 2 * mode + reach;
        double ends[] = {std::sqrt(mode * M_PI_2),
                         std::sqrt(M_PI_4 * width) * std::exp(1 / width),
                         1,
                         1,
                         std::exp(1.0 / 78),
                         2 * width * std::exp(-reach / width * (1 + reach / 2)) / reach};
        std::partial_sum(ends, ends + 6, ends);
        for (;;) {
            long part = std::lower_bound(ends, ends + 5, ends[5] * std::generate_canonical<double>(engine)) - ends;
            double slack = exponential(), offset = part - 3, log_hat = part == 4 ? 1.0 / 78 : 0;
            if (part == 0) {
                double n = normal_(engine);
                offset = std::floor(-std::abs(n) * std::sqrt(mode) - 1), log_hat = -n * n / 2;
            } else if (part == 1) {
                double y = 1 + std::abs(normal_(engine)) * std::sqrt(width / 2);
                offset = std::ceil(y), log_hat = y * (2 - y) / width;
            } else if (part == 5) {
                double y = reach + exponential() * 2 * width / reach;
                offset = std::ceil(y), log_hat = -reach / width * (1 + y / 2);
            }
            if (offset >= -mode && (part != 1 || offset <= reach) &&
                log_hat - slack - offset * std::log(mean_) <= std::lgamma(mode + 1) - std::lgamma(mode + offset + 1))
                return mode + offset;
        }
    }

  public:
    using result_type = T;
    explicit poisson_distribution(double mean = 1) : mean_(mean) {}
    double mean() const { return mean_; }
    template <class Engine> T operator()(Engine &engine)
    {
        if (mean_ >= 12)
            return T(by_rejection(engine));
        T count = 0;
        for (double product = 1, least = std::exp(-mean_);
             (product *= std::generate_canonical<double>(engine)) > least;)
            count++;
        return count;
    }
};

class bernoulli_distribution
{
    double p_;

  public:
    using result_type = bool;
    explicit bernoulli_distribution(double p = 0.5) : p_(p) {}
    double p() const { return p_; }
    template <class Engine> bool operator()(Engine &engine) { return std::generate_canonical<double>(engine) < p_; }
};

template <class T = int> class discrete_distribution
{
    vector<double> below_; // for each result, the chance of one that is no greater

  public:
    using result_type = T;
    discrete_distribution(initializer_list<double> weights) : discrete_distribution(weights.begin(), weights.end()) {}
    template <class It> discrete_distribution(It first, It last) : below_(first, last)
    {
        double total = 0, sum = 0;
        for (double weight : below_)
            total += weight;
        for (double &weight : below_)
            weight = sum += weight / total;
    }
    template <class Engine> T operator()(Engine &engine)
    {
        if (below_.size() < 2)
            return 0;
        double drawn = std::generate_canonical<double>(engine);
        return T(std::lower_bound(below_.begin(), below_.end() - 1, drawn) - below_.begin());
    }
};

}
}
