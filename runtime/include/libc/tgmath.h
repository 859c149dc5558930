// In C++, the functions are overloaded anyway.
#pragma once
#include <cmath>
