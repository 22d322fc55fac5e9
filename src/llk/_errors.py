"""The package's exceptions."""


class BoardError(ValueError):
    """A grid, file or save that llk cannot use, or a deal that it cannot make."""

    __module__ = "llk"


class IllegalMoveError(ValueError):
    """A move that the rules forbid. The message says why."""

    __module__ = "llk"
