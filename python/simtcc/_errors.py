"""The module's own exceptions."""


class CompileError(Exception):
    """The source was refused, or simtcc could not run. The text is the compiler's messages."""

    __module__ = "simtcc"


class KernelFault(RuntimeError):
    """A kernel was stopped. The text is the report, and its arrays may be partly written."""

    __module__ = "simtcc"
