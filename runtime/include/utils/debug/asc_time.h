// clock() in kernels.
#pragma once
#include <time.h>
