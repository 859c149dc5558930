"""Runs CUDA kernels on NumPy arrays and other buffers, on the CPU, in the manner of CuPy's RawKernel and RawModule."""
from ._errors import CompileError, KernelFault
from ._kernels import Kernel, RawKernel, RawModule

__all__ = ["CompileError", "Kernel", "KernelFault", "RawKernel", "RawModule"]
