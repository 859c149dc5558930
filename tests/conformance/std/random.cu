// Engines and distributions give the sequences of libstdc++.
#include <algorithm>
#include <cstdio>
#include <numeric>
#include <random>
#include <vector>

template <class Engine, class Distribution> void show(Engine &engine, Distribution distribution)
{
    double sum = 0;
    for (int i = 1; i <= 701; i++)
        sum += i * double(distribution(engine));
    printf(" %.15g", sum);
}

template <class Engine> void run(const char *name)
{
    std::seed_seq seeds{3, 1, 4};
    Engine plain, engine(12345), mixed(seeds);
    printf("%s %lu %lu:", name, (unsigned long)plain(), (unsigned long)mixed());
    show(engine, std::uniform_int_distribution<int>(-5, 90));
    show(engine, std::uniform_int_distribution<long>(0, 1L << 40));
    show(engine, std::uniform_real_distribution<float>(-1, 1));
    show(engine, std::uniform_real_distribution<double>());
    show(engine, std::normal_distribution<float>(1, 2));
    show(engine, std::normal_distribution<double>());
    show(engine, std::lognormal_distribution<double>(0, 0.5));
    show(engine, std::exponential_distribution<double>(3));
    show(engine, std::bernoulli_distribution(0.3));
    show(engine, std::discrete_distribution<int>({1, 5, 2}));
    for (int size : {9, 10}) {
        std::vector<int> cards(size);
        std::iota(cards.begin(), cards.end(), 0);
        std::shuffle(cards.begin(), cards.end(), engine);
        printf(" ");
        for (int card : cards)
            printf("%d", card);
    }
    printf("\n");
}

void rarer_distributions()
{
    std::mt19937 engine(7);
    for (double mean : {0.5, 11.0, 40.0})
        show(engine, std::poisson_distribution<int>(mean));
    for (double p : {0.01, 0.3, 0.9})
        show(engine, std::binomial_distribution<int>(205, p));
    show(engine, std::geometric_distribution<int>(0.2));
    show(engine, std::gamma_distribution<double>(0.5, 2));
    show(engine, std::gamma_distribution<float>(3));
    show(engine, std::weibull_distribution<double>(2, 3));
    show(engine, std::extreme_value_distribution<double>(1, 2));
    show(engine, std::cauchy_distribution<double>(1, 2));
    show(engine, std::chi_squared_distribution<double>(3));
    show(engine, std::student_t_distribution<double>(4));
    printf("\n");
}

int main()
{
    rarer_distributions();
    run<std::mt19937>("mt19937");
    run<std::mt19937_64>("mt19937_64");
    run<std::default_random_engine>("default");
    run<std::minstd_rand>("minstd_rand");
    std::random_device device;
    printf("%d\n", device() != device() || device() != device());
}
