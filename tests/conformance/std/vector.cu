// std::vector and std::array as host buffers: construction, growth, insertion, copies, nesting and element lifetimes.
#include <array>
#include <cstdio>
#include <utility>
#include <vector>

struct Counted {
    static int alive;
    int a, b;
    Counted(int a = 1, int b = 2) : a(a), b(b) { alive++; }
    Counted(const Counted &o) : a(o.a), b(o.b) { alive++; }
    Counted &operator=(const Counted &) = default;
    ~Counted() { alive--; }
};
int Counted::alive = 0;

template <class C> void show(const char *label, const C &c)
{
    printf("%s[%zu]", label, c.size());
    for (typename C::const_iterator it = c.begin(); it != c.end(); ++it)
        printf(" %g", (double)*it);
    printf("\n");
}

__global__ void square(float *v)
{
    v[threadIdx.x] *= v[threadIdx.x];
}

std::vector<float> squared(std::vector<float> v)
{
    float *d;
    size_t bytes = v.size() * sizeof v[0];
    cudaMalloc(&d, bytes);
    cudaMemcpy(d, v.data(), bytes, cudaMemcpyHostToDevice);
    square<<<1, v.size()>>>(d);
    cudaMemcpy(&v[0], d, bytes, cudaMemcpyDeviceToHost);
    cudaFree(d);
    return v;
}

int main()
{
    std::vector<int> zeros(3), filled(3, 7), listed{3, 7};
    show("zeros", zeros), show("filled", filled), show("listed", listed);
    std::array<int, 4> fixed = {1, 2, 3};
    std::vector<float> v(fixed.begin(), fixed.end());
    for (int i = 0; i < 5; i++)
        v.push_back(v[i]); // the argument lives in the buffer that grows
    v.insert(v.begin() + 1, 0.5f);
    v.erase(v.end() - 3, v.end() - 1);
    v.resize(9, -4);
    show("squared", squared(v)), show("original", v);
    std::vector<std::vector<int>> rows(2, listed);
    rows[1].insert(rows[1].end(), filled.begin(), filled.end());
    rows.emplace_back(2, 9);
    rows.push_back(std::move(zeros));
    rows.front().swap(rows.back());
    for (const auto &row : rows)
        show("row", row);
    filled.assign({3, 7});
    fixed.fill(6);
    printf("%d %d %d %d %g\n", filled == listed, filled != rows.at(1), (int)zeros.empty(), fixed.back(), *v.rbegin());
    {
        std::vector<Counted> objects(2);
        objects.reserve(10);
        for (int i = 0; i < 20; i++)
            objects.emplace_back(i, -i);
        objects.pop_back();
        printf("alive %d, last %d %d\n", Counted::alive, objects.back().a, objects.back().b);
        objects.resize(5);
        printf("alive %d\n", Counted::alive);
    }
    printf("alive %d\n", Counted::alive);
    return cudaGetLastError();
}
