## Not the folder itself, which has the name of a target below.
EXTRA_DIST += $(wildcard $(srcdir)/bench/*)

## "make bench" compares all the benchmarks with PoCL, and "make bench BENCH='saxpy scan'" those two.
.PHONY: bench
bench: all
	python3 $(srcdir)/bench/compare.py ./simtcc $(BENCH)

## "make bench-gather" compares gathers of rows with memcpy.
.PHONY: bench-gather
bench-gather: all
	./simtcc -O3 -run $(srcdir)/bench/copies/gather.cu

## "make bench-gpu" compares --target=cuda with nvcc and PyTorch.
.PHONY: bench-gpu
bench-gpu: all
	python3 $(srcdir)/bench/compare_gpu.py ./simtcc

## "make bench-runtime" measures launches, fibers, the Python module and the tiered JIT.
.PHONY: bench-runtime
bench-runtime: all
	$(PYTHON) -B $(srcdir)/bench/runtime.py ./simtcc
