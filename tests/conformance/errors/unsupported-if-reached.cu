// What simtcc lacks is refused where the program reaches it, and only there.
struct Left { int left; };
struct Right { int right; };
struct Both : Left, Right {};
inline int unreached() { Both both; return both.right; }
__device__ inline void unreached_assembly() { asm("trap;"); }
int undefined(int);
int size() { return sizeof(Both); }

__global__ void kernel() { asm volatile("exit;"); }

int main()
{
    kernel<<<1, 1>>>();
    return undefined(1) + size();
}
