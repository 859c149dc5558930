// The message names what the user wrote, once, rather than the library's insides.
#include <iostream>
#include <vector>

__global__ void grow() { std::vector<int>().push_back(1); }
__global__ void print() { std::cout << 1; }

int main()
{
    print<<<1, 1>>>();
    grow<<<1, 1>>>();
}
