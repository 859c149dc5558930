// Functions that return twice, and functions that may be missing.
#include <setjmp.h>

extern "C" int absent() __attribute__((weak));
__attribute__((weak)) int also_absent(int);
sigjmp_buf again;

int main()
{
    volatile int turns = 0;
    if (sigsetjmp(again, 1) < 2)
        siglongjmp(again, ++turns);
    printf("%d %d %d\n", turns, absent ? absent() : -1, also_absent != nullptr);
}
