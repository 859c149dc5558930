// printf, assert and the clock.
#pragma once
#include <utils/debug/asc_assert.h>
#include <utils/debug/asc_printf.h>
#include <utils/debug/asc_time.h>
