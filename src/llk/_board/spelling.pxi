# Moves as text. Python's own formatting takes longer than the search that found them.

from libc.stdint cimport uint32_t

from llk._grid.sequence cimport MOVE_BYTES
from llk._support.memory cimport ArrayBytes, bytes_in


cdef enum:
    MOST_DIGITS = 10  # of a 32-bit number


cdef inline char* put_digits(char* text, uint32_t number) noexcept nogil:
    """Returns where the text goes on."""
    cdef uint32_t rest = number
    cdef char* end = text + 1
    cdef Py_ssize_t i
    while rest >= 10:
        rest, end = rest // 10, end + 1
    for i in range(end - text):
        number, end[-1 - i] = number // 10, c"0" + number % 10
    return end


def spell_moves(moves: object, bytes template not None) -> str:
    """Repeat the template for each move of a contiguous int32 array, with a number for each ?."""
    if template.count(b"?") != 4:
        raise ValueError("a move has four numbers")
    cdef ArrayBytes numbers = bytes_in(moves)
    cdef size_t count = numbers.count // MOVE_BYTES
    cdef bytearray text = bytearray(count * (len(template) + 4 * MOST_DIGITS))
    cdef char* start = text
    cdef char* end = start
    cdef char sign
    cdef const uint32_t* number = <const uint32_t*>numbers.first
    for _ in range(count):
        for sign in template:
            if sign == c"?":
                end, number = put_digits(end, number[0]), number + 1
            else:
                end[0] = sign
                end += 1
    return start[:end - start].decode("ascii")
