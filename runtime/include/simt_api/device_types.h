// The vector types and dim3.
#pragma once
#include <vector_types.h>
