// A library that simtcc lacks is refused by name, and only where it is reached.
#include <cub/cub.cuh>
#include <thrust/device_vector.h>
using namespace cub;

inline void never_called() { cufftHandle plan; }

int main()
{
    thrust::device_vector<float> values(4);
    return values.size();
}
