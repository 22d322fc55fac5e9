# Pulls, and settling under them. Only lines that changed are visited.
#
# Uses play.pxd

from libc.stdint cimport uint8_t, uint64_t
from libc.stdlib cimport abs
from libc.string cimport memcpy

from llk._grid.bits cimport next_empty, next_occupied
from llk._grid.grid cimport (
    EMPTY, WALL, Cell, Grid, Lines, Pull, Run, bits_of, cell_on, is_tile, kind_at, line_of,
    make_room_for_gravity, note_occupancy, offset_of, position_of,
)
from llk._support.budget cimport Budget, spend
from llk._support.memory cimport ArrayBytes, bytes_in, make_room
from llk._support.platform cimport lowest_bit


cdef Run* add_pull(Grid* grid, int index, int axis, int lines, int length) noexcept nogil:
    """Pulls are added in order. Returns where this one's runs go."""
    cdef const Pull* previous
    cdef int first_run = 0, line
    if index:
        previous = &grid.pulls[index - 1]
        first_run = previous.first_run + previous.lines * previous.length
    grid.pulls[index] = Pull(axis, lines, length, first_run)
    # Making a board moves nothing, so any line may be unsettled.
    for line in range(1, grid.lines[axis].count - 1):
        grid.unsettled[index * grid.mark_words + (line >> 6)] |= 1ULL << (line & 63)
    return grid.runs + first_run


cdef int set_gravity(Grid* grid, tuple pulls) except -1:
    cdef ArrayBytes runs
    if pulls:
        make_room_for_gravity(grid, len(pulls), sum([pull.runs.size // 2 for pull in pulls]))
    for index, pull in enumerate(pulls):
        lines, length, _ = pull.runs.shape
        runs = bytes_in(pull.runs)
        memcpy(add_pull(grid, index, pull.axis, lines, length), runs.first, runs.count)
    return 0


cdef inline Pull cropped(Pull pull, const Grid* part) noexcept nogil:
    """A small part needs less than one whole repeat of the pull."""
    pull.lines = min(pull.lines, <unsigned>part.lines[pull.axis].count - 2)
    pull.length = min(pull.length, <unsigned>part.lines[pull.axis].length - 2)
    return pull


cdef int crop_gravity(Grid* part, const Grid* whole, Cell corner) except -1 nogil:
    """The part's first cell is `corner` in the whole."""
    cdef size_t run_count = 0
    cdef int index, line, at
    cdef Pull pull
    cdef Run* runs
    for index in range(whole.pull_count):
        pull = cropped(whole.pulls[index], part)
        run_count += pull.lines * pull.length
    make_room_for_gravity(part, whole.pull_count, run_count)
    for index in range(whole.pull_count):
        pull = cropped(whole.pulls[index], part)
        runs = add_pull(part, index, pull.axis, pull.lines, pull.length)
        for line in range(<int>pull.lines):
            for at in range(<int>pull.length):
                runs[line * pull.length + at] = run_at(
                    whole, &whole.pulls[index],
                    line_of(corner, pull.axis) + line, position_of(corner, pull.axis) + at,
                )
    return 0


cdef int list_stacks(const Grid* grid, const Pull* pull, Stack* stacks) noexcept nogil:
    cdef const Lines* lines = &grid.lines[pull.axis]
    cdef int count = 0, line, first, last, limit, floor
    cdef Run run
    for line in range(1, lines.count - 1):
        first = 1
        while first < lines.length - 1:
            run, last = run_at(grid, pull, line, first), first
            if run.step and kind_at(grid, cell_on(pull.axis, line, first)) != WALL:
                limit = min(first + run.ahead, lines.length - 2)
                while last < limit and kind_at(grid, cell_on(pull.axis, line, last + 1)) != WALL:
                    last += 1
                floor = offset_of(grid, cell_on(pull.axis, line, last if run.step > 0 else first))
                stacks[count] = Stack(floor, -run.step * lines.cell_stride, last - first + 1)
                count += 1
            first = last + 1
    return count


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


cdef inline int settle_line(Grid* grid, const Pull* pull, int line, Slides* record) except -1 nogil:
    cdef int end = grid.lines[pull.axis].length - 2, first = 1, last
    cdef Run run
    while first <= end:
        run = run_at(grid, pull, line, first)
        last = min(first + run.ahead, end)
        if run.step:
            pack(grid, pull.axis, line, first, last, run.step, record)
        first = last + 1
    return 0


cdef int settle(Grid* grid, Slides* record, Budget* budget) except -1 nogil:
    cdef const Pull* pull
    cdef uint64_t* unsettled
    cdef int index, word, bit
    for index in range(grid.pull_count):
        pull, unsettled = &grid.pulls[index], grid.unsettled + index * grid.mark_words
        for word in range((grid.lines[pull.axis].count + 63) >> 6):
            while unsettled[word]:
                bit = lowest_bit(unsettled[word])
                settle_line(grid, pull, 64 * word + bit, record)
                unsettled[word] &= ~(1ULL << bit)
                if budget != NULL:
                    spend(budget, grid.lines[pull.axis].length)
    return 0


cdef inline bint is_settled(const Grid* grid, const Pull* pull, int line) noexcept nogil:
    """A tile on a wall counts as unsettled if there is a gap beneath the wall."""
    cdef const uint64_t* bits = bits_of(grid, pull.axis, line)
    cdef int end = grid.lines[pull.axis].length - 2, first = 1, last, hole
    cdef Run run
    while first <= end:
        run = run_at(grid, pull, line, first)
        last = min(first + run.ahead, end)
        if run.step < 0:
            hole = min(next_empty(bits, first - 1, 1), end)
            if next_occupied(bits, hole, 1) <= last:
                return False
        elif run.step > 0:
            hole = max(next_empty(bits, last + 1, -1), 1)
            if next_occupied(bits, hole, -1) >= first:
                return False
        first = last + 1
    return True


cdef void forget_settled_lines(Grid* grid) noexcept nogil:
    cdef uint64_t* unsettled
    cdef uint64_t waiting
    cdef int index, word, bit
    for index in range(grid.pull_count):
        unsettled = grid.unsettled + index * grid.mark_words
        for word in range(grid.mark_words):
            waiting = unsettled[word]
            while waiting:
                bit, waiting = lowest_bit(waiting), waiting & (waiting - 1)
                if is_settled(grid, &grid.pulls[index], 64 * word + bit):
                    unsettled[word] ^= 1ULL << bit


cdef void unsettle(Grid* grid, Slides* record, size_t keep) noexcept nogil:
    """Take back all but the first `keep` slides."""
    cdef Slide slide
    while record.count > keep:
        record.count -= 1
        slide = record.items[record.count]
        slide.head += slide.distance - (slide.count - 1) * (1 if slide.distance > 0 else -1)
        slide.distance = -slide.distance
        apply_slide(grid, slide)
