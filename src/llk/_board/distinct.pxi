# Finding the distinct labels of an array in one pass, whatever its dtype and strides.

from cpython.buffer cimport PyBUF_STRIDES, PyBuffer_Release, PyObject_GetBuffer
from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcmp, memcpy, memset

from llk._grid.grid cimport CELL_VALUES, eight_cells
from llk._support.budget cimport Budget, spend, unlimited


cdef enum:
    SLOT_BITS = 11  # so many slots that labels seldom collide

cdef uint64_t SCATTER = 0x9E3779B97F4A7C15ULL

cdef struct SeenLabels:  # numbered from 0, in the order in which they came
    int count
    const uint8_t* first[CELL_VALUES]  # by number, the first cell that has it
    uint64_t words[CELL_VALUES]  # by number, from `word_of`
    uint16_t slots[1 << SLOT_BITS]  # a hash table of each number plus 1


cdef inline uint64_t word_of(const uint8_t* cell, Py_ssize_t size) noexcept nogil:
    """The cell's bytes or, if there are more than 8, their hash. Past 2, they come in fours."""
    cdef uint64_t word = 0
    cdef uint32_t part = 0
    cdef Py_ssize_t i
    if size == 8:
        return eight_cells(cell)
    if size <= 2:
        return cell[0] << 8 | cell[size - 1]
    for i in range(size >> 2):
        memcpy(&part, cell + 4 * i, 4)
        word = word * SCATTER + part
    return word


cdef inline int number_of(SeenLabels* seen, const uint8_t* cell, Py_ssize_t size) noexcept nogil:
    """It is CELL_VALUES if the label is one too many."""
    cdef uint64_t word = word_of(cell, size)
    cdef size_t slot = word * SCATTER >> (64 - SLOT_BITS)
    cdef int number
    while seen.slots[slot]:
        number = seen.slots[slot] - 1
        if seen.words[number] == word and (size <= 8 or not memcmp(seen.first[number], cell, size)):
            return number
        slot = (slot + 1) & ((1 << SLOT_BITS) - 1)
    if seen.count == CELL_VALUES:
        return CELL_VALUES
    seen.first[seen.count], seen.words[seen.count] = cell, word
    seen.count += 1
    seen.slots[slot] = seen.count
    return seen.count - 1


def number_cells(grid: object) -> tuple | None:
    """Return a number for each cell of a 2-D array, and the bytes of the labels in that order.

    Labels are the same if their bytes are. With more than 256 of them, it returns None.
    """
    cdef bytearray numbers = bytearray(grid.size)
    cdef uint8_t* target = numbers
    cdef Budget budget = unlimited()
    cdef SeenLabels seen
    cdef Py_buffer view
    cdef const uint8_t* cells
    cdef Py_ssize_t row, col
    cdef int number
    memset(&seen, 0, sizeof(SeenLabels))
    PyObject_GetBuffer(grid, &view, PyBUF_STRIDES)
    cdef Py_ssize_t size = view.itemsize, cols = view.shape[1], stride = view.strides[1]
    try:
        for row in range(view.shape[0]):
            cells = <const uint8_t*>view.buf + row * view.strides[0]
            for col in range(cols):
                number = number_of(&seen, cells + col * stride, size)
                if number == CELL_VALUES:
                    return None
                target[row * cols + col] = number
            spend(&budget, cols)
        return numbers, b"".join([seen.first[number][:size] for number in range(seen.count)])
    finally:
        PyBuffer_Release(&view)
