// Stream output: default float format, sticky and one-shot manipulators, character types, and mixing with printf.
#include <cstdint>
#include <cstdio>
#include <iomanip>
#include <iostream>

struct Result {
    int count;
    float mean;
};
std::ostream &operator<<(std::ostream &out, const Result &r)
{
    return out << '{' << r.count << ", " << r.mean << '}';
}

__global__ void kernel(Result *r)
{
    *r = {3, 10.0f / 3};
    printf("from the kernel\n");
}

int main()
{
    using std::cout;
    using std::endl;
    Result *d, r;
    cudaMalloc(&d, sizeof r);
    cout << "before the launch" << endl;
    kernel<<<1, 1>>>(d);
    cudaDeviceSynchronize();
    cudaMemcpy(&r, d, sizeof r, cudaMemcpyDeviceToHost);
    cout << r << " status " << cudaGetLastError() << '\n';
    cout << 1.0 << ' ' << 0.1f << ' ' << 123456.0 << ' ' << 1234567.0 << ' ' << 1e-5 << ' ' << -0.0 << endl;
    cout << 'a' << uint8_t(66) << ' ' << +uint8_t(66) << ' ' << short(-3) << ' ' << (1ull << 63) << ' ' << sizeof r
         << endl;
    cout << true << ' ' << std::boolalpha << false << ' ' << (r.count > 2) << std::noboolalpha << ' ' << false << endl;
    cout << std::setw(6) << 42 << 42 << '|' << std::left << std::setw(6) << "ab" << '|' << std::setw(3) << 'c' << '|'
         << endl;
    cout << std::right << std::setfill('0') << std::setw(5) << -7 << ' ' << std::setw(2) << 12345 << std::setfill(' ')
         << endl;
    cout << std::hex << 255 << ' ' << -1 << ' ' << std::showbase << std::uppercase << 255 << std::nouppercase << ' '
         << std::oct << 8 << std::noshowbase << std::dec << ' ' << 255 << endl;
    cout << std::setprecision(3) << r.mean << ' ' << 1234.5 << ' ' << std::fixed << r.mean << ' ' << 2.0 << ' ' << 7
         << endl;
    cout << std::scientific << 1234.56 << ' ' << std::defaultfloat << std::showpos << 2.5 << ' ' << 1 << std::noshowpos
         << endl;
    auto old = cout.precision(10);
    cout << r.mean << " was " << old;
    printf(" then printf");
    cout << " then cout" << std::flush;
    cout.width(4);
    cout << 1;
    cout.put('\n');
    std::cerr << "not on standard output" << endl;
    return cudaFree(d);
}
