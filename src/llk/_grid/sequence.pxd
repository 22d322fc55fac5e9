# A sequence of moves, written straight into the int32 (n, 2, 2) array that the caller gets.

from libc.stdint cimport int32_t

from llk._grid.grid cimport Cell, Move
from llk._support.memory cimport ArrayBytes, bytes_in
from llk._support.platform cimport debug_assert


cdef enum:
    MOVE_BYTES = 16

cdef struct Sequence:
    int32_t* numbers  # four for each move, in the caller's coordinates
    size_t length  # in moves, as is the capacity
    size_t capacity


cdef inline Sequence sequence_in(object array) except *:
    """An empty sequence that fills the array, which the caller keeps alive."""
    cdef ArrayBytes memory = bytes_in(array, to_write=True)
    return Sequence(<int32_t*>memory.first, 0, memory.count // MOVE_BYTES)


cdef inline void write_move(Sequence* sequence, size_t index, Move move) noexcept nogil:
    debug_assert(index < sequence.capacity)
    cdef int32_t* numbers = sequence.numbers + 4 * index
    numbers[0], numbers[1] = move.a.row - 1, move.a.col - 1
    numbers[2], numbers[3] = move.b.row - 1, move.b.col - 1


cdef inline void append_move(Sequence* sequence, Move move) noexcept nogil:
    write_move(sequence, sequence.length, move)
    sequence.length += 1


cdef inline Move move_in(const Sequence* sequence, size_t index) noexcept nogil:
    debug_assert(index < sequence.length)
    cdef const int32_t* numbers = sequence.numbers + 4 * index
    return Move(Cell(numbers[0] + 1, numbers[1] + 1), Cell(numbers[2] + 1, numbers[3] + 1))
