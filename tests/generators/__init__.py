"""Seeded generators of programs whose output is fully defined."""
FIRST_SMALL_SEED = 100_000  # kernels from here on are shorter, so that the C compiler gets through more of them
