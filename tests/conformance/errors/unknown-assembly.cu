// An instruction that simtcc lacks is refused by name, and only where it is reached.
inline void never_called() { asm volatile("cpuid" ::: "eax"); }

__global__ void wait() { asm volatile("bar.sync 1, 64;"); }

int main() { wait<<<1, 64>>>(); }
