EXTRA_DIST += bench

## "make bench" compares all the benchmarks with PoCL, and "make bench BENCH='saxpy scan'" those two.
.PHONY: bench
bench: all
	python3 $(srcdir)/bench/compare.py ./simtcc $(BENCH)
