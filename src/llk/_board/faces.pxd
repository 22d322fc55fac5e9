# The face that each tile shows, on a board with groups.
#
# The grid holds one kind for a whole group, so that nothing below `Board` knows of groups. The
# faces lie in a buffer of the same layout, and follow the moves that the history records.

from libc.stdint cimport uint8_t
from libc.string cimport memcpy

from llk._grid.grid cimport EMPTY, ROWS, Cell, Grid, Move, offset_of, width_of
from llk._grid.play cimport History, move_played, way_in
from llk._support.memory cimport allocate_zeros, duplicate


cdef struct FaceBuffer:  # All zeros is for a board without groups.
    uint8_t* cells  # and after them, the two faces that each move removed
    size_t size  # in bytes, with those


cdef inline int faces_init(FaceBuffer* faces, const Grid* grid, const uint8_t* unpadded) except -1:
    cdef int cols = width_of(grid) - 2, row
    faces.size = grid.size + grid.tiles
    faces.cells = <uint8_t*>allocate_zeros(faces.size)
    memcpy(faces.cells, grid.cells, grid.size)  # for the ring
    for row in range(grid.lines[ROWS].count - 2):
        memcpy(faces.cells + offset_of(grid, Cell(row + 1, 1)), unpadded + row * cols, cols)
    return 0


cdef inline int faces_copy(FaceBuffer* empty_target, const FaceBuffer* source) except -1:
    if source.cells != NULL:
        empty_target[0] = FaceBuffer(<uint8_t*>duplicate(source.cells, source.size), source.size)
    return 0


cdef inline void carry(FaceBuffer* faces, const Grid* grid, Cell source, uint8_t* target) noexcept:
    target[0] = faces.cells[offset_of(grid, source)]
    faces.cells[offset_of(grid, source)] = EMPTY


cdef inline void follow_last_move(
    FaceBuffer* faces, const Grid* grid, const History* history
) noexcept:
    cdef size_t last = history.count - 1, index
    cdef uint8_t* removed = faces.cells + grid.size + 2 * last
    cdef Move move = move_played(history, last), way
    cdef int place
    carry(faces, grid, move.a, removed)
    carry(faces, grid, move.b, removed + 1)
    for index in range(history.played[last].slides_before, history.slides.count):
        for place in range(history.slides.items[index].count):
            way = way_in(history.slides.items[index], place)
            carry(faces, grid, way.a, faces.cells + offset_of(grid, way.b))


cdef inline void undo_last_move(
    FaceBuffer* faces, const Grid* grid, const History* history
) noexcept:
    """While the history still holds it."""
    cdef size_t last = history.count - 1, index = history.slides.count
    cdef const uint8_t* removed = faces.cells + grid.size + 2 * last
    cdef Move move = move_played(history, last), way
    cdef int place
    while index > history.played[last].slides_before:
        index -= 1
        for place in reversed(range(history.slides.items[index].count)):
            way = way_in(history.slides.items[index], place)
            carry(faces, grid, way.b, faces.cells + offset_of(grid, way.a))
    faces.cells[offset_of(grid, move.a)] = removed[0]
    faces.cells[offset_of(grid, move.b)] = removed[1]
