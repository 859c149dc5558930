// The compute half of PaddlePaddle's Kernel Primitive API. Each primitive has two spellings: with the unused BlockSize
// among its template arguments, and without.
#pragma once
#include <simt/compute/block.h>
#include <simt/compute/elementwise.h>
#include <simt/compute/functors.h>
#include <simt/io.h>
