"""The thirteen gravity modes. Only lines that changed are visited."""

from libc.stdint cimport uint8_t, uint64_t
from libc.stdlib cimport abs

from .._support.budget cimport spend
from .._support.memory cimport make_room
from .._support.platform cimport lowest_bit
from .bits cimport next_empty, next_occupied
from .grid cimport (
    EMPTY, WALL, Lines, bits_of, cell_on, is_tile, kind_at, note_occupancy, offset_of
)

# A Pull each: the first half, the second half, and whether the halves shear.
STILL, BACK, FORTH = (0, 0, False), (-1, -1, False), (1, 1, False)
APART, TOGETHER = (-1, 1, False), (1, -1, False)

GRAVITIES = {  # along the rows, along the columns
    "none": (STILL, STILL),
    "down": (STILL, FORTH),
    "up": (STILL, BACK),
    "left": (BACK, STILL),
    "right": (FORTH, STILL),
    "out-vertical": (STILL, APART),
    "in-vertical": (STILL, TOGETHER),
    "out-horizontal": (APART, STILL),
    "in-horizontal": (TOGETHER, STILL),
    "shear-horizontal": ((-1, 1, True), STILL),
    "shear-vertical": (STILL, (1, -1, True)),
    "out": (APART, APART),
    "in": (TOGETHER, TOGETHER),
}


cdef int set_gravity(Grid* grid, str mode, bint middle_is_first) except -1:
    cdef int axis, line, side
    cdef Pull* pull
    if mode == "none":
        return 0
    grid.falls = True
    for axis in range(2):
        pull = &grid.lines[axis].pull
        pull.first_half, pull.second_half, pull.shear = GRAVITIES[mode][axis]
        side = (grid.lines[axis].count if pull.shear else grid.lines[axis].length) - 2
        pull.half = (side + middle_is_first) // 2
        # Making a board moves nothing, so any line may be unsettled.
        for line in range(1, grid.lines[axis].count - 1):
            disturb(grid, cell_on(axis, line, 1))
    return 0


cdef void apply_slide(Grid* grid, Slide slide) noexcept nogil:
    cdef int step = 1 if slide.distance > 0 else -1
    cdef int tail = slide.head - (slide.count - 1) * step, i
    cdef Py_ssize_t stride = grid.lines[slide.axis].cell_stride
    cdef Py_ssize_t jump = slide.distance * stride, back = -step * stride
    cdef uint8_t* tile = grid.cells + offset_of(grid, cell_on(slide.axis, slide.line, slide.head))
    cdef Cell filled, emptied
    for i in range(slide.count):
        tile[i * back + jump] = tile[i * back]
    # Occupancy changes only at the two ends of the run.
    for i in range(min(slide.count, abs(slide.distance))):
        filled = cell_on(slide.axis, slide.line, slide.head + slide.distance - i * step)
        emptied = cell_on(slide.axis, slide.line, tail + i * step)
        grid.cells[offset_of(grid, emptied)] = EMPTY
        note_occupancy(grid, filled, 1)
        note_occupancy(grid, emptied, -1)
        disturb(grid, filled)
        disturb(grid, emptied)


cdef int pack(
    Grid* grid, int axis, int line, int first, int last, int pull, Slides* record
) except -1 nogil:
    """Pull the tiles between two positions of a line as far as they go."""
    cdef const uint64_t* bits = bits_of(grid, axis, line)
    cdef int up = -pull
    cdef int floor = last if pull > 0 else first, ceiling = first if pull > 0 else last
    cdef int hole = next_empty(bits, floor - up, up), head, room, count
    cdef Py_ssize_t stride = up * grid.lines[axis].cell_stride
    cdef const uint8_t* run
    cdef Slide slide
    while (ceiling - hole) * up > 0:
        head = next_occupied(bits, hole, up)
        room = (ceiling - head) * up + 1
        if room <= 0:
            break
        if kind_at(grid, cell_on(axis, line, head)) == WALL:
            hole = next_empty(bits, head, up)
            continue
        run, count = grid.cells + offset_of(grid, cell_on(axis, line, head)), 1
        while count < room and is_tile(run[count * stride]):
            count += 1
        slide = Slide(axis, line, head, count, hole - head)
        if record != NULL:
            make_room(&record.items, record.count, &record.capacity, sizeof(Slide))
            record.items[record.count] = slide
            record.count += 1
        apply_slide(grid, slide)
        hole += count * up
    return 0


cdef int settle_line(Grid* grid, int axis, int line, Slides* record) except -1 nogil:
    cdef Pull pull = grid.lines[axis].pull
    cdef int last = grid.lines[axis].length - 2
    if pull.shear or pull.first_half == pull.second_half:
        return pack(grid, axis, line, 1, last, pull_at(grid, axis, cell_on(axis, line, 1)), record)
    pack(grid, axis, line, 1, pull.half, pull.first_half, record)
    return pack(grid, axis, line, pull.half + 1, last, pull.second_half, record)


cdef int settle_axis(Grid* grid, int axis, Slides* record, Budget* budget) except -1 nogil:
    cdef Lines* lines = &grid.lines[axis]
    cdef int word, bit
    if lines.pull.first_half:
        for word in range((lines.count + 63) >> 6):
            while lines.unsettled[word]:
                bit = lowest_bit(lines.unsettled[word])
                settle_line(grid, axis, 64 * word + bit, record)
                lines.unsettled[word] &= ~(1ULL << bit)
                if budget != NULL:
                    spend(budget, lines.length)
    return 0


cdef int settle(Grid* grid, Slides* record, Budget* budget) except -1 nogil:
    settle_axis(grid, COLS, record, budget)
    return settle_axis(grid, ROWS, record, budget)


cdef void unsettle(Grid* grid, Slides* record, size_t keep) noexcept nogil:
    """Take back all but the first `keep` slides."""
    cdef Slide slide
    while record.count > keep:
        record.count -= 1
        slide = record.items[record.count]
        slide.head += slide.distance - (slide.count - 1) * (1 if slide.distance > 0 else -1)
        slide.distance = -slide.distance
        apply_slide(grid, slide)
