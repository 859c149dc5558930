"""Finds the simtcc command, and calls its runtime through ctypes."""
import ctypes
import os
import shutil
from ctypes import POINTER, c_char_p, c_int, c_size_t, c_uint64, c_void_p
from functools import lru_cache
from typing import Any

from ._errors import CompileError

DONE, REFUSED, FAULTED = range(3)


class CacheKey(ctypes.Structure):
    _fields_ = [("high", c_uint64), ("low", c_uint64)]


# The result, and then the parameters.
SIGNATURES: dict[str, list[Any]] = {
    "simt_kernel_count": [c_size_t],
    "simt_kernel_at": [c_void_p, c_size_t],
    "simt_kernel_name": [c_char_p, c_void_p],
    "simt_parameter_count": [c_size_t, c_void_p],
    "simt_parameter_name": [c_char_p, c_void_p, c_size_t],
    "simt_parameter_type": [c_char_p, c_void_p, c_size_t],
    "simt_global_count": [c_size_t],
    "simt_global_at": [c_void_p, c_size_t, POINTER(c_char_p), POINTER(c_size_t)],
    "simt_call_on": [c_int, c_void_p, c_void_p, c_void_p, c_char_p, c_size_t],
    "simt_call_report": [c_char_p],
    "simt_embed": [None],
    "simt_cache_key_add": [None, POINTER(CacheKey), c_char_p, c_size_t],
    "simt_cache_key_add_file": [None, POINTER(CacheKey), c_char_p],
    "simt_cache_key_add_cpu": [None, POINTER(CacheKey)],
    "simt_cache_load": [c_void_p, CacheKey, POINTER(c_size_t)],
    "simt_cache_store": [None, CacheKey, c_char_p, c_size_t],
    "simt_image_load": [c_void_p, c_char_p, c_size_t],
    "dlerror": [c_char_p],
    "free": [None, c_void_p],
}


@lru_cache(maxsize=None)
def command() -> str:
    """The one that SIMTCC names, or that was installed with this module, or that is on PATH."""
    beside = os.path.join(os.path.dirname(__file__), "../../../../bin/simtcc")
    path = shutil.which(os.environ.get("SIMTCC") or shutil.which(beside) or "simtcc")
    if not path:
        raise CompileError("the simtcc command was not found; put it on PATH, or name it in the variable SIMTCC")
    return os.path.realpath(path)


def library_path(is_checked: bool) -> str:
    """A runtime checks all of its kernels or none, so there are two."""
    name = "libsimt-checked.so" if is_checked else "libsimt-plain.so"
    folder = os.path.dirname(command())
    paths = os.path.join(folder, name), os.path.normpath(os.path.join(folder, "../lib/simtcc", name))
    return next(filter(os.path.exists, paths), paths[-1])


@lru_cache(maxsize=None)
def load(is_checked: bool) -> ctypes.CDLL:
    try:
        runtime = ctypes.CDLL(library_path(is_checked))
    except OSError as error:
        raise CompileError(f"simtcc's runtime cannot be loaded: {error}") from None
    for name, (result, *parameters) in SIGNATURES.items():
        function = getattr(runtime, name)
        function.restype, function.argtypes = result, parameters
    runtime.simt_embed()
    return runtime
