"""Modules, and the kernels in them."""
import contextlib
import ctypes
import operator
import os
import re
import struct
import threading
from typing import Any, Iterable, Optional, Sequence, Union

from . import _compiler, _runtime
from ._errors import CompileError, KernelFault
from ._parameters import Parameter, address_of

Extent = Union[int, Sequence[int]]

SHAPE = "6INii"  # simt_shape
BUFFER = struct.Struct("PNi0P")  # simt_buffer
LINKING_OPTIONS = dict.fromkeys(("-dc", "--device-c"), "-rdc=true")  # CuPy links after these
REFUSED_OPTIONS = {"--check=all": "use --check", "--target=cuda": "on a GPU, use CuPy"}

_loading = threading.Lock()  # a library's kernels are told by the runtime's count before and after it loads


def _dimensions(extent: Any) -> Sequence[int]:
    sizes = extent if hasattr(extent, "__len__") and getattr(extent, "shape", None) != () else (extent,)
    if not 1 <= len(sizes) <= 3:
        raise ValueError(f"a grid or a block has one to three sizes, not {extent!r}")
    return (*map(operator.index, sizes), 1, 1)[:3]


def _described(views: Sequence[memoryview]) -> bytes:
    if not all(view.contiguous for view in views):
        raise ValueError("an array in `buffers` is not contiguous")
    return b"".join(BUFFER.pack(address_of(view), view.nbytes, view.readonly) for view in views)


def _squeezed(name: str) -> str:
    return re.sub(r"\s", "", name)


class Kernel:
    """A kernel of a RawModule. Calling it launches it, and returns when it has ended."""

    def __init__(self, module: "RawModule", address: int) -> None:
        runtime = module._runtime
        self.module, self._address = module, address
        self.name: str = runtime.simt_kernel_name(address).decode()
        self._parameters = [Parameter(self.name, i, runtime.simt_parameter_name(address, i).decode(),
                                      runtime.simt_parameter_type(address, i).decode())
                            for i in range(runtime.simt_parameter_count(address))]
        # One block holds the shape, the values and their addresses.
        layout, self._offsets = SHAPE, []
        for parameter in self._parameters:
            self._offsets.append(struct.calcsize(layout))
            layout += parameter.format + "0Q"
        self._addresses_offset = struct.calcsize(layout)
        self._layout = struct.Struct(f"{layout}{len(self._parameters)}Q")
        self._block_type = ctypes.c_uint64 * (self._layout.size // 8)

    @property
    def parameters(self) -> list[tuple[str, str]]:
        """The name and the type of each, such as ("x", "float32 *")."""
        return [(parameter.name, parameter.type) for parameter in self._parameters]

    def __call__(self, grid: Extent, block: Extent, args: Sequence[Any] = (), *, shared_mem: int = 0,
                 stream: object = None, buffers: Sequence[Any] = ()) -> None:
        """`buffers` tells --check of the arrays that pointers inside the arguments lead to. `stream` is ignored."""
        module = self.module
        if not isinstance(args, (tuple, list)):
            raise TypeError(f"the arguments of kernel {self.name!r} must be in a tuple")
        if len(args) != len(self._parameters):
            raise TypeError(f"kernel {self.name!r} takes {len(self._parameters)} arguments, but {len(args)} were given")
        values: list[object] = []
        views = []  # while a view exists, its memory cannot move
        for parameter, argument in zip(self._parameters, args):
            if not parameter.is_pointer:
                values.append(parameter.convert(argument))
            elif (view := parameter.view(argument)) is None:
                values.append(0)
            else:
                views.append(view)
                values.append(parameter.address(view))
        memory = self._block_type()
        start = ctypes.addressof(memory)
        addresses = [start + offset for offset in self._offsets]
        is_interruptible = threading.current_thread() is threading.main_thread()
        try:
            self._layout.pack_into(memory, 0, *_dimensions(grid), *_dimensions(block), operator.index(shared_mem),
                                   module._is_cooperative, is_interruptible, *values, *addresses)
        except struct.error:
            raise ValueError(f"a size is out of range in {grid!r}, {block!r}, shared_mem={shared_mem!r}") from None
        allowed = _described(views + [*map(memoryview, buffers)]) if module._is_checked else b""
        outcome = module._runtime.simt_call_on(self._address, start, start + self._addresses_offset, allowed,
                                               len(allowed) // BUFFER.size)
        if outcome != _runtime.DONE:
            report = module._runtime.simt_call_report().decode(errors="replace").rstrip()
            if outcome == _runtime.REFUSED:
                raise ValueError(f"kernel {self.name!r} cannot be launched: {report}")
            raise KernelFault(report)


class RawModule:
    """Compiles source, given as `code` or in the file `path`. Each module has its own device variables.

    `options` are flags of the simtcc command. `name_expressions` are the instances of templates that are wanted.
    `backend` is CuPy's, and is ignored.
    """

    def __init__(self, *, code: Optional[str] = None, path: Union[str, "os.PathLike[str]", None] = None,
                 options: Iterable[str] = (), name_expressions: Optional[Iterable[str]] = None,
                 backend: str = "nvrtc", enable_cooperative_groups: bool = False) -> None:
        if (code is None) == (path is None):
            raise TypeError("give either code or path")
        if code is not None and not isinstance(code, str):
            raise TypeError(f"code must be a str, not {type(code).__name__}")
        if isinstance(options, str) or isinstance(name_expressions, str):
            raise TypeError("options and name_expressions take several strings, in a tuple or a list")
        self.options, self.name_expressions = tuple(options), tuple(name_expressions or ())
        for option in REFUSED_OPTIONS.keys() & self.options:
            raise ValueError(f"{option} is not available from Python; {REFUSED_OPTIONS[option]}")
        self._is_checked = "--check" in self.options
        self._runtime, self._is_cooperative = _runtime.load(self._is_checked), enable_cooperative_groups
        if path is None:
            source, language = f'#line 1 "<source>"\n{code}', "cu"
        else:
            os.stat(path)  # for Python's own FileNotFoundError
            source, language = f'#include "{os.path.abspath(path)}"', "asc" if str(path).endswith(".asc") else "cu"
        source += '\n\n#line 1 "<name_expressions>"\n'
        for number, expression in enumerate(self.name_expressions):
            source += f'extern "C" void *simt_expression_{number}() {{ return (void *)({expression}); }}\n'
        flags = "-x", language, *(LINKING_OPTIONS.get(option, option) for option in self.options)
        self._load(_compiler.build(os.fsencode(source), flags, self._is_checked))

    def _load(self, image: bytes) -> None:
        runtime = self._runtime
        with _loading:
            kernels_before, globals_before = runtime.simt_kernel_count(), runtime.simt_global_count()
            handle = runtime.simt_image_load(image, len(image))
            if not handle:
                raise CompileError(f"the kernels cannot be loaded: {(runtime.dlerror() or b'no memory').decode()}")
            self._kernels = [runtime.simt_kernel_at(i) for i in range(runtime.simt_kernel_count() - kernels_before)]
            self._globals: dict[str, list[tuple[int, int]]] = {}
            for i in range(runtime.simt_global_count() - globals_before):
                name, size = ctypes.c_char_p(), ctypes.c_size_t()
                address = runtime.simt_global_at(i, name, size)
                self._globals.setdefault((name.value or b"").decode(), []).append((address, size.value))
        self._expressed = {}
        for number, expression in enumerate(self.name_expressions):
            getter = getattr(ctypes.CDLL("kernels", handle=handle), f"simt_expression_{number}")
            getter.restype = ctypes.c_void_p
            if getter() not in self._kernels:
                raise CompileError(f"the name expression {expression!r} is not a kernel")
            self._expressed[_squeezed(expression)] = getter()

    @property
    def kernel_names(self) -> list[str]:
        return [self._runtime.simt_kernel_name(address).decode() for address in self._kernels]

    def get_function(self, name: str) -> Kernel:
        """By its name, or by one of the name expressions."""
        if _squeezed(name) in self._expressed:
            return Kernel(self, self._expressed[_squeezed(name)])
        named = zip(self._kernels, map(_squeezed, self.kernel_names))
        found = [address for address, known in named if known == _squeezed(name)]
        if not found and "<" in name:
            raise ValueError(f"there is no kernel {name!r}; an instance of a template has to be in name_expressions")
        if not found:
            raise ValueError(f"there is no kernel {name!r}; the module has {', '.join(self.kernel_names) or 'none'}"
                             " (a static one has to be in name_expressions)")
        if len(found) > 1:
            raise ValueError(f"{len(found)} kernels are called {name!r}; choose one with a cast in name_expressions")
        return Kernel(self, found[0])

    def get_global(self, name: str) -> memoryview:
        """The bytes of a __device__, __constant__ or __managed__ variable, for numpy.frombuffer."""
        found = self._globals.get(name, [])
        if not found:
            raise ValueError(f"there is no device variable {name!r}; there are {', '.join(self._globals) or 'none'}")
        if len(set(found)) > 1:
            raise ValueError(f"{len(found)} device variables are called {name!r}")
        address, size = found[0]
        return memoryview((ctypes.c_ubyte * size).from_address(address)).cast("B")


class RawKernel(Kernel):
    """Compiles `code` for the one kernel `name`, which may be an instance of a template."""

    def __init__(self, code: str, name: str, options: Iterable[str] = (), backend: str = "nvrtc", *,
                 enable_cooperative_groups: bool = False) -> None:
        module = RawModule(code=code, options=options, name_expressions=[name] if "<" in name else [],
                           enable_cooperative_groups=enable_cooperative_groups)
        if "<" not in name and name not in module.kernel_names:  # a static kernel is built only if it is named
            with contextlib.suppress(CompileError):
                module = RawModule(code=code, options=module.options, name_expressions=[name],
                                   enable_cooperative_groups=enable_cooperative_groups)
        super().__init__(module, module.get_function(name)._address)
