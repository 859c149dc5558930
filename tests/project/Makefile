# A Makefile as people write them for nvcc.
NVCC ?= nvcc
CUDA_PATH ?= /usr/local/cuda
NVCCFLAGS = -O3 -std=c++14 -m64 -gencode arch=compute_70,code=sm_70 -gencode=arch=compute_86,code=\"sm_86,compute_86\" \
    -lineinfo --use_fast_math -Xcompiler "-Wall -fPIC" -Xptxas -v --expt-relaxed-constexpr -Wno-deprecated-gpu-targets
CPPFLAGS = -Iinclude -I$(CUDA_PATH)/include -DOFFSET=5 -MMD -MP
DEVICE_OBJECTS = kernels.o table.o
HOST_OBJECTS = main.o checksum.o
VPATH = source

all: linked-by-nvcc linked-by-host built-at-once

linked-by-nvcc: $(HOST_OBJECTS) libkernels.a
	$(NVCC) -ccbin $(CXX) -o $@ $(HOST_OBJECTS) -L. -lkernels -L$(CUDA_PATH)/lib64 -lcudart -lm

linked-by-host: $(HOST_OBJECTS) $(DEVICE_OBJECTS) link.o
	$(CXX) -o $@ $^ -L$(CUDA_PATH)/lib64 -lcudadevrt -lcudart

built-at-once: main.cpp checksum.c kernels.cu table.cu
	$(NVCC) $(NVCCFLAGS) -Iinclude -DOFFSET=5 -rdc=true -o $@ $^

libkernels.a: $(DEVICE_OBJECTS)
	$(NVCC) -lib -o $@ $^

link.o: $(DEVICE_OBJECTS)
	$(NVCC) -dlink -o $@ $^

%.o: %.cu
	$(NVCC) $(NVCCFLAGS) $(CPPFLAGS) -dc $< -o $@

-include $(wildcard *.d)
