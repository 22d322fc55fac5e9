# Where each tile started, however it has fallen since.
#
# The slides are followed only once somebody asks, so a shuffle that needs no swap never pays.

from libc.stdlib cimport free
from libc.string cimport memset

from llk._grid.grid cimport Cell, Grid, cell_on, line_of, offset_of, position_of
from llk._grid.play cimport Slide, Slides, way_in
from llk._support.budget cimport Budget, spend
from llk._support.memory cimport allocate_zeros


cdef struct Origins:  # All zeros is for a board that has not been played.
    int* starts  # by offset, the offset where its tile started; NULL until it first catches up
    size_t followed  # how many of the slides `starts` has taken in


cdef inline Cell before_slide(Slide slide, Cell cell) noexcept nogil:
    """Where the tile that is now in the cell was."""
    cdef int at = position_of(cell, slide.axis) - slide.distance
    cdef int place = slide.head - at if slide.distance > 0 else at - slide.head
    if line_of(cell, slide.axis) == slide.line and 0 <= place < slide.count:
        return cell_on(slide.axis, slide.line, at)
    return cell


cdef void follow_slide(int* starts, const Grid* grid, Slide slide, bint undo) noexcept nogil:
    """Entries are exchanged, so that undoing brings back those of tiles that have been taken."""
    cdef int stride = grid.lines[slide.axis].cell_stride, jump = slide.distance * stride
    cdef int step = stride if (slide.distance > 0) == undo else -stride
    cdef int* start = starts + offset_of(grid, way_in(slide, slide.count - 1 if undo else 0).a)
    for _ in range(slide.count):
        start[0], start[jump] = start[jump], start[0]
        start += step


cdef int catch_up(
    Origins* origins, const Grid* grid, const Slides* slides, Budget* budget
) except -1 nogil:
    cdef int offset
    if origins.starts == NULL:
        origins.starts = <int*>allocate_zeros(sizeof(int) * grid.size)
        for offset in range(grid.size):
            origins.starts[offset] = offset
    while origins.followed < slides.count:
        follow_slide(origins.starts, grid, slides.items[origins.followed], False)
        spend(budget, slides.items[origins.followed].count)
        origins.followed += 1
    return 0


cdef void forget_slides_from(
    Origins* origins, const Grid* grid, const Slides* slides, size_t first
) noexcept nogil:
    """Call it before those slides are taken back."""
    while origins.followed > first:
        origins.followed -= 1
        follow_slide(origins.starts, grid, slides.items[origins.followed], True)


cdef void origins_free(Origins* origins) noexcept nogil:
    free(origins.starts)
    memset(origins, 0, sizeof(Origins))
