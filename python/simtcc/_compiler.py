"""Turns source into the image of a shared library, through simtcc's cache.

An entry of the cache lists the headers that went into it, with a hash of their contents, so a hit starts no process.
"""
import ctypes
import json
import os
import re
import sys
from typing import Iterable, Optional, Sequence

from . import _runtime
from ._errors import CompileError

SHAPING_VARIABLES = "CPATH", "SIMTCC_CC"


def key_of(runtime: ctypes.CDLL, parts: Iterable[bytes]) -> _runtime.CacheKey:
    key = _runtime.CacheKey()
    for part in parts:
        runtime.simt_cache_key_add(key, part, len(part))
    return key


def contents_of(path: str) -> bytes:
    try:
        with open(path, "rb") as file:
            return file.read()
    except OSError:
        return b"missing"


def hash_of(runtime: ctypes.CDLL, headers: Iterable[str]) -> str:
    return bytes(key_of(runtime, map(contents_of, headers))).hex()


def look_up(runtime: ctypes.CDLL, key: _runtime.CacheKey) -> Optional[bytes]:
    size = ctypes.c_size_t()
    address = runtime.simt_cache_load(key, size)
    if not address:
        return None
    manifest, image = ctypes.string_at(address, size.value).split(b"\n", 1)
    runtime.free(address)
    headers, digest = json.loads(manifest)
    return image if hash_of(runtime, headers) == digest else None


def prerequisites(rule: str) -> list[str]:
    words = re.findall(r"(?:\\.|[^\s\\])+", rule.replace("\\\n", " "))
    return [re.sub(r"\\(.)|\$(\$)", r"\1\2", word) for word in words[1:]]


def run_simtcc(source: bytes, flags: Sequence[str]) -> tuple[bytes, list[str]]:
    """Gives the image, and the files other than simtcc's own that it depends on."""
    import subprocess  # these two take longer to import than a cached kernel takes to load
    import tempfile

    with tempfile.TemporaryDirectory(prefix="simtcc-") as folder:
        library, rule = os.path.join(folder, "kernels.so"), os.path.join(folder, "kernels.d")
        command = [_runtime.command(), "-", *flags, "-shared", "-o", library, "-MMD", "-MT", "library", "-MF", rule]
        result = subprocess.run(command, input=source, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        messages = result.stdout.decode(errors="replace")
        if result.returncode or not os.path.exists(library):
            raise CompileError(messages.rstrip() or "simtcc made no library")
        sys.stderr.write(messages)
        return contents_of(library), prerequisites(os.fsdecode(contents_of(rule)))


def build(source: bytes, options: Sequence[str], is_checked: bool) -> bytes:
    runtime, runtime_path = _runtime.load(is_checked), _runtime.library_path(is_checked)
    # A kernel may have the name of a function that the interpreter has loaded, such as `select`.
    flags = [*options, runtime_path, "-Wl,-Bsymbolic,-z,defs"]
    settings = [os.environ.get(name, "") for name in SHAPING_VARIABLES]
    key = key_of(runtime, [source, *map(os.fsencode, [*flags, *settings, os.getcwd()])])
    runtime.simt_cache_key_add_cpu(key)
    for path in _runtime.command(), runtime_path, *filter(os.path.isfile, options):
        runtime.simt_cache_key_add_file(key, os.fsencode(path))
    image = None if "--explain" in options else look_up(runtime, key)
    if image is None:
        image, headers = run_simtcc(source, flags)
        entry = json.dumps([headers, hash_of(runtime, headers)]).encode() + b"\n" + image
        runtime.simt_cache_store(key, entry, len(entry))
    return image
