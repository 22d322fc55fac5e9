"""The package's exceptions."""


class BoardError(ValueError):
    """A grid, file or save that llk cannot use, or a deal that it cannot make."""


class IllegalMoveError(ValueError):
    """A move that the rules forbid. The message says why."""
