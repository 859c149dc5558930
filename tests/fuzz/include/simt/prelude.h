// Stands in for the prelude while fuzzing, since reading all of that would take most of each run.
#pragma once

// clang-format off
#include <simt/language.h>
#include <vector_types.h>
#include <simt/device/thread.h>
// clang-format on
