"""Tests the kernel of gather.simt against NumPy, with every access checked.

    python3 samples/gather.py
"""
from pathlib import Path

import numpy

import simtcc

KERNEL = "gather_custom<float, int>"
THREADS = 256

module = simtcc.RawModule(path=Path(__file__).with_name("gather.simt"), name_expressions=[KERNEL], options=["--check"])
gather = module.get_function(KERNEL)
random = numpy.random.default_rng(1)

for height, width, count in (1, 1, 1), (50, 7, 300), (100000, 128, 12288):
    table = random.random((height, width), dtype=numpy.float32)
    index = random.integers(height, size=count, dtype=numpy.int32)
    output = numpy.empty((count, width), numpy.float32)
    gather(((count + THREADS - 1) // THREADS,), (THREADS,), (table, index, output, width, count))
    numpy.testing.assert_array_equal(output, table[index])
    print(f"{count} rows of {height} x {width}: the same as NumPy")
