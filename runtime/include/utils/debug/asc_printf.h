// printf in kernels.
#pragma once
#include <stdio.h>
