# A sequence of moves, written straight into the int32 (n, 2, 2) array that the caller gets.

from cpython.buffer cimport PyBUF_CONTIG, PyBuffer_Release, PyObject_GetBuffer
from libc.stdint cimport int32_t

from ._grid cimport Cell, Move
from ._platform cimport debug_assert


cdef struct Line:
    int32_t* numbers
    size_t length
    size_t capacity


cdef inline Line line_in(object array) except *:
    """An empty line that fills the array, which the caller keeps alive."""
    cdef Py_buffer view
    PyObject_GetBuffer(array, &view, PyBUF_CONTIG)
    cdef Line line = Line(<int32_t*>view.buf, 0, view.len // (4 * sizeof(int32_t)))
    PyBuffer_Release(&view)
    return line


cdef inline void append_move(Line* line, Move move) noexcept nogil:
    debug_assert(line.length < line.capacity)
    cdef int32_t* numbers = line.numbers + 4 * line.length
    numbers[0], numbers[1] = move.a.row - 1, move.a.col - 1
    numbers[2], numbers[3] = move.b.row - 1, move.b.col - 1
    line.length += 1


cdef inline Move move_in(const Line* line, size_t index) noexcept nogil:
    debug_assert(index < line.length)
    cdef const int32_t* numbers = line.numbers + 4 * index
    return Move(Cell(numbers[0] + 1, numbers[1] + 1), Cell(numbers[2] + 1, numbers[3] + 1))
