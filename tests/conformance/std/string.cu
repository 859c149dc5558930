// std::string: building, searching, comparing, number conversions, option parsing and a round trip through a kernel.
#include <cstdio>
#include <iomanip>
#include <iostream>
#include <string>
#include <vector>

__global__ void upper(char *s)
{
    char c = s[threadIdx.x];
    if (c >= 'a' && c <= 'z')
        s[threadIdx.x] = c - 'a' + 'A';
}

static std::vector<std::string> split(const std::string &text, char at)
{
    std::vector<std::string> parts;
    std::string::size_type from = 0, to;
    while ((to = text.find(at, from)) != std::string::npos)
        parts.push_back(text.substr(from, to - from)), from = to + 1;
    parts.push_back(text.substr(from));
    return parts;
}

int main()
{
    std::string s = "grid", empty, rule(12, '-');
    s += ' ';
    s = "a " + s + std::to_string(-48) + 'x' + std::to_string(256u) + " " + std::to_string(1.5f);
    s.append(" of threads").push_back('!');
    std::string copy = s;
    char *d;
    cudaMalloc(&d, s.size());
    cudaMemcpy(d, s.c_str(), s.size(), cudaMemcpyHostToDevice);
    upper<<<1, s.length()>>>(d);
    cudaMemcpy(&s[0], d, s.size(), cudaMemcpyDeviceToHost);
    std::cout << s << '\n' << copy << '\n' << rule << std::endl;
    for (const std::string &option : split("--size=4096,--scale=2.5e-1,--bytes=8589934592,,--quiet", ',')) {
        if (option.empty())
            continue;
        size_t equals = option.find("=");
        std::string key = option.substr(2, equals == std::string::npos ? equals : equals - 2);
        std::cout << std::setw(8) << key << ": ";
        if (key == "size")
            std::cout << std::stoi(option.substr(equals + 1)) + 1;
        else if ("scale" == key)
            std::cout << std::stod(option.substr(equals + 1)) * 2;
        else if (option.compare(0, 7, "--bytes") == 0)
            std::cout << (std::stoll(option.substr(equals + 1)) >> 30);
        else
            std::cout << option.rfind('-') << option.back();
        std::cout << '\n';
    }
    copy.erase(0, 2).insert(4, "dle").replace(copy.find("threads"), 7, "blocks");
    copy += copy.substr(0, 4);
    printf("%s %zu\n", copy.c_str(), copy.find_first_of("0123456789"));
    std::string zero("a\0b", 3);
    printf("%d %d %d %zu %zu\n", s < copy, std::string("ab") < "abc", empty != "", zero.size(), (zero + zero).size());
    return cudaFree(d);
}
