// C++ has `and`, `or` and their kin built in.
#pragma once
