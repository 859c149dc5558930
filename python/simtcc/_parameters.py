"""Checks Python's values against a kernel's parameters, whose types are spelt as in simt.h."""
import ctypes
import numbers
import operator
import re
import struct
from typing import Any, Optional

# The type of each format of the buffer protocol. A complex number counts as two real ones.
KINDS = {"?": "?", **dict.fromkeys("bhilqn", "i"), **dict.fromkeys("BHILQNPc", "u"), **dict.fromkeys("efd", "f")}
FORMATS = {"?": "?", "i1": "b", "u1": "B", "i2": "h", "u2": "H", "i4": "i", "u4": "I", "i8": "q", "u8": "Q",
           "f2": "e", "f4": "f", "f8": "d"}
WORDS = {"i": "int", "u": "uint", "f": "float"}


class _Buffer(ctypes.Structure):
    """Python's Py_buffer, of which only the first member matters here."""

    _fields_ = [("address", ctypes.c_size_t), ("rest", ctypes.c_size_t * 15)]


def address_of(view: memoryview) -> int:
    if view.nbytes and not view.readonly:
        return ctypes.addressof(ctypes.c_char.from_buffer(view))
    buffer = _Buffer()
    ctypes.pythonapi.PyObject_GetBuffer(ctypes.py_object(view), ctypes.byref(buffer), 0)
    ctypes.pythonapi.PyBuffer_Release(ctypes.byref(buffer))
    return int(buffer.address)


def element_type(view: memoryview) -> str:
    letters = view.format.lstrip("@=<")
    if letters in ("Zf", "Zd"):
        return f"f{view.itemsize // 2}"
    kind = KINDS.get(letters, "V" if letters.startswith("T{") or letters.endswith("x") else letters + ":")
    return kind if kind == "?" else f"{kind}{view.itemsize}"


def describe(spelling: str) -> str:
    """In NumPy's words."""
    if spelling.startswith("*"):
        return describe(spelling[1:]) + " *"
    if found := re.fullmatch(r"([iuf])(\d+)", spelling):
        return f"{WORDS[found[1]]}{8 * int(found[2])}"
    if found := re.fullmatch(r"V(\d+)(.*)", spelling):
        return f"struct of {found[1]} bytes" + (f" of {describe(found[2])}" if found[2] else "")
    return {"?": "bool", "v": "void"}.get(spelling, f"the format {spelling.split(':')[0]!r}")


class Parameter:
    def __init__(self, kernel: str, number: int, name: str, spelling: str) -> None:
        self.name, self.type = name, describe(spelling)
        self.is_pointer = spelling.startswith("*")
        self._title = f"parameter {repr(name) if name else number + 1} of kernel {kernel!r} is {self.type}"
        self._holds_addresses = spelling.startswith("**")
        self._target = target = "u8" if self._holds_addresses else spelling.lstrip("*")
        record = re.fullmatch(r"V(\d+)(.*)", target)
        self._number = record[2] if record else target  # what all of its numbers are, if they are alike
        self._size = int(record[1]) if record else struct.calcsize(FORMATS.get(target, "B"))
        self._alignment = struct.calcsize(FORMATS.get(self._number, "B"))
        self._fitting: set[tuple[str, int]] = set()
        self.format = "Q" if self.is_pointer else f"{self._size}s" if record else FORMATS[target]
        self.convert = self._record if record else self._real if target[0] == "f" else self._integer

    def _refusal(self, value: object) -> TypeError:
        return TypeError(f"{self._title}, and cannot take {type(value).__name__}")

    def _fits(self, element: str) -> bool:
        if self._target == "v" or element in (self._number, f"V{self._size}"):
            return True
        if self._holds_addresses and element == "i8":  # NumPy's intp
            return True
        # Whether char has a sign is not the program's choice, and bytes may hold a struct of mixed numbers.
        return element in ("i1", "u1") and self._number in ("i1", "u1", "")

    def view(self, value: Any) -> Optional[memoryview]:
        """The memory that a pointer is to lead to, or that a struct is copied from."""
        if value is None:
            return None
        try:
            view = memoryview(value)
        except (TypeError, ValueError):
            raise self._refusal(value) from None
        if (view.format, view.itemsize) not in self._fitting:
            if not self._fits(element_type(view)):
                raise TypeError(f"{self._title}, but the array's elements are {describe(element_type(view))}")
            self._fitting.add((view.format, view.itemsize))
        if not view.contiguous:
            raise ValueError(f"{self._title}, but the array is not contiguous")
        if not view.c_contiguous:
            raise ValueError(f"{self._title}, but the array is in Fortran's order; pass its transpose, .T")
        if not view.ndim and view.readonly and self.is_pointer:
            raise self._refusal(value)  # a NumPy scalar
        return view

    def address(self, view: memoryview) -> int:
        address = address_of(view)
        if address % self._alignment and view.nbytes:
            raise ValueError(f"{self._title}, but the array is not aligned")
        return address

    def _integer(self, value: Any) -> int:
        try:
            number = operator.index(value)
        except TypeError:
            if type(value).__name__ not in ("bool", "bool_"):  # NumPy's
                raise self._refusal(value) from None
            number = int(value)
        bits = 1 if self._target == "?" else 8 * self._size
        if (number + (1 << bits - 1) if self._target[0] == "i" else number) >> bits:
            raise ValueError(f"{self._title}, and cannot hold {number}")
        return number

    def _real(self, value: Any) -> float:
        if not isinstance(value, (float, int, numbers.Real)):
            raise self._refusal(value)
        try:
            struct.pack("=" + self.format, value)
        except (OverflowError, struct.error):
            raise ValueError(f"{self._title}, and cannot hold {value}") from None
        return float(value)

    def _record(self, value: Any) -> bytes:
        if isinstance(value, complex) and self._number.startswith("f"):
            value = value.real, value.imag
        if isinstance(value, (tuple, list)) and self._number:
            letter = FORMATS[self._number]
            count = self._size // struct.calcsize(letter)
            if len(value) != count:
                raise ValueError(f"{self._title}, which takes {count} numbers with any padding, not {len(value)}")
            try:
                return struct.pack(f"={count}{letter}", *value)
            except (OverflowError, struct.error) as error:
                raise ValueError(f"{self._title}: {error}") from None
        view = self.view(value)
        if view is None:
            raise self._refusal(value)
        if view.nbytes != self._size:
            raise ValueError(f"{self._title}, but the value has {view.nbytes} bytes")
        return view.tobytes()
