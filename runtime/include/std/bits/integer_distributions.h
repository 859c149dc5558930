// Distributions of whole numbers, which draw from an engine as libstdc++'s do.
#pragma once
#include <bits/real_distributions.h>
#include <bits/sums.h>
#include <bits/uniform_int.h>
#include <vector>

namespace std
{
inline namespace __simt
{

struct bernoulli_distribution {
    __SIMT_ONE_PARAMETER(bernoulli_distribution, bool, double, p, 0.5)
    template <class Engine> bool operator()(Engine &engine, const param_type &shape)
    {
        return std::generate_canonical<double>(engine) < shape.p();
    }
};

template <class T = int> struct geometric_distribution {
    __SIMT_ONE_PARAMETER(geometric_distribution, T, double, p, 0.5)
    template <class Engine> T operator()(Engine &engine, const param_type &shape)
    {
        return T(std::__exponential<double>(engine) / -std::log(1 - shape.p()));
    }
};

template <class T = int> class poisson_distribution
{
    normal_distribution<double> normal_;

    // Devroye's rejection method ("Non-Uniform Random Variate Generation", X.3). It proposes an offset from the mode
    // under a hat in six parts: two half normals, the three nearest values, and an exponential tail.
    template <class Engine> double by_rejection(Engine &engine, double mean)
    {
        const double mode = std::floor(mean);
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
            double slack = std::__exponential<double>(engine), offset = part - 3, log_hat = part == 4 ? 1.0 / 78 : 0;
            if (part == 0) {
                double n = normal_(engine);
                offset = std::floor(-std::abs(n) * std::sqrt(mode) - 1), log_hat = -n * n / 2;
            } else if (part == 1) {
                double y = 1 + std::abs(normal_(engine)) * std::sqrt(width / 2);
                offset = std::ceil(y), log_hat = y * (2 - y) / width;
            } else if (part == 5) {
                double y = reach + std::__exponential<double>(engine) * 2 * width / reach;
                offset = std::ceil(y), log_hat = -reach / width * (1 + y / 2);
            }
            if (offset >= -mode && (part != 1 || offset <= reach) &&
                log_hat - slack - offset * std::log(mean) <= std::lgamma(mode + 1) - std::lgamma(mode + offset + 1))
                return mode + offset;
        }
    }

  public:
    __SIMT_ONE_PARAMETER(poisson_distribution, T, double, mean, 1)
    template <class Engine> T operator()(Engine &engine, const param_type &shape)
    {
        if (shape.mean() >= 12)
            return T(by_rejection(engine, shape.mean()));
        T count = 0;
        for (double product = 1, least = std::exp(-shape.mean());
             (product *= std::generate_canonical<double>(engine)) > least;)
            count++;
        return count;
    }
};

template <class T = int> class binomial_distribution
{
    normal_distribution<double> normal_;

    // Counts the successes by the waits between them, which suits a small mean.
    template <class Engine> static T by_waiting(Engine &engine, T trials, double p)
    {
        T count = 0;
        for (double waited = 0, limit = -std::log(1 - p); count < trials; count++) {
            if ((waited += std::__exponential<double>(engine) / (trials - count)) > limit)
                break;
        }
        return count;
    }
    // Devroye's rejection method (X.4), for a mean that is a whole number. The hat is a half normal above the mean, one
    // below it, and an exponential tail beyond the reach of each.
    template <class Engine> T by_rejection(Engine &engine, double trials, double mean)
    {
        const double p = mean / trials, q = 1 - p, variance = mean * q, rest = trials - mean;
        auto reach_of = [&](double x) { return std::round(std::max(1.0, std::sqrt(variance * std::log(x / M_PI)))); };
        const double reach[] = {reach_of(128 * mean / (81 * q)), reach_of(128 * rest / p)};
        const double width[] = {std::sqrt(variance) * (1 + reach[0] / (4 * mean)),
                                std::sqrt(variance) * (1 + reach[1] / (4 * rest))};
        const double rate[] = {reach[0] / (2 * width[0] * width[0]), reach[1] / (2 * width[1] * width[1])};
        const double lift[] = {2 * reach[0] / mean, 0, reach[0] / rest, 0};
        double ends[4];
        for (int part = 0; part < 4; part++) {
            int side = part % 2;
            double area = part < 2 ? width[side] * std::sqrt(M_PI_2) : std::exp(-reach[side] * rate[side]) / rate[side];
            ends[part] = (part ? ends[part - 1] : 0) + std::exp(lift[part]) * area;
        }
        auto log_ways = [&](double count) { return -std::lgamma(count + 1) - std::lgamma(trials - count + 1); };
        for (;;) {
            long part = std::lower_bound(ends, ends + 3, ends[3] * std::generate_canonical<double>(engine)) - ends;
            int side = part % 2;
            double drawn = part < 2 ? std::abs(normal_(engine)) : std::__exponential<double>(engine);
            double distance = part < 2 ? drawn * width[side] : reach[side] + drawn / rate[side];
            if (part < 2 && distance >= reach[side])
                continue;
            double log_hat = lift[part] - (part < 2 ? drawn * drawn / 2 : distance * rate[side]);
            double slack = std::__exponential<double>(engine), offset = std::floor(side ? -distance : distance);
            if (offset >= -mean && offset <= rest &&
                log_hat - slack <= log_ways(mean + offset) - log_ways(mean) + offset * std::log(p / q))
                return T(mean + offset);
        }
    }

  public:
    __SIMT_TWO_PARAMETERS(binomial_distribution, T, t, 1, double, p, 0.5)
    template <class Engine> T operator()(Engine &engine, const param_type &shape)
    {
        const T trials = shape.t();
        const double p = shape.p(), mean = std::floor(trials * p);
        if (p > 0.5)
            return trials - (*this)(engine, {trials, 1 - p});
        if (mean < 8)
            return by_waiting(engine, trials, p);
        T count = by_rejection(engine, trials, mean);
        return count + by_waiting(engine, trials - count, (p - mean / trials) / (1 - mean / trials));
    }
};

template <class T = int> class discrete_distribution
{
    vector<double> chances_, below_; // for each result, its chance and that of one which is no greater

  public:
    using result_type = T;
    discrete_distribution() : discrete_distribution({1.0}) {}
    discrete_distribution(initializer_list<double> weights) : discrete_distribution(weights.begin(), weights.end()) {}
    template <class It> discrete_distribution(It first, It last) : chances_(first, last)
    {
        double total = std::accumulate(chances_.begin(), chances_.end(), 0.0), sum = 0;
        for (double &chance : chances_)
            below_.push_back(sum += chance /= total);
    }
    vector<double> probabilities() const { return chances_; }
    T min() const { return 0; }
    T max() const { return chances_.size() - 1; }
    void reset() {}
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
