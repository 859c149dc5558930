// C++ has `alignas` and `alignof` built in.
#pragma once
