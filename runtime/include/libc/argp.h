// glibc's counts on <stdio.h> for the macros of <features.h>.
#pragma once
#include <features.h>

#include_next <argp.h>
