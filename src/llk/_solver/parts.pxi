# Parts that walls seal off, each searched alone.
#
# No tile or route crosses a wall. All that the other parts can do to one is to make it settle,
# which a move anywhere does. So a part's search may also settle it at any time, as its own move.
#
# Uses task.pxi, tunables.pxi, orders/lost.pxi

from libc.stdint cimport SIZE_MAX, int64_t, uint8_t
from libc.string cimport memset

from llk._grid.grid cimport (
    EMPTY, ROWS, WALL, Cell, Grid, cell_at, grid_free, grid_init, has_odd_kind, width_of
)
from llk._grid.play cimport Slides, crop_gravity, pop_move, push_move, settle, unsettle
from llk._paths.movelist cimport list_moves, movelist_free
from llk._support.budget cimport WORK_A_STEP, spend, work_done
from llk._support.memory cimport Arena, arena_free, arena_zeros


cdef enum:
    DEEPEST_IN_A_PART = 512  # moves; the search recurses

cdef struct SealedParts:
    Task* task
    Arena arena  # for the two arrays that follow
    uint8_t* unvisited  # by offset: whether it is in a part that has not been found yet
    int* offsets  # of the latest part's cells
    int size  # how many those are
    Grid grid  # that part alone
    Arena part_arena  # what its search allocates
    LostPositions lost  # the part's positions that cannot be cleared


cdef inline void add_to_part(SealedParts* parts, const Grid* start, int offset) noexcept nogil:
    """A step off one side comes in on the other, which does no harm: the ring is all one part."""
    if 0 <= offset < start.size and parts.unvisited[offset]:
        parts.unvisited[offset], parts.offsets[parts.size] = False, offset
        parts.size += 1


cdef int gather_part(SealedParts* parts, const Grid* start, int offset) except -1 nogil:
    """Returns how many tiles it has, and notes one of them in the task."""
    cdef int done = 0, tiles = 0, step
    parts.size = 0
    add_to_part(parts, start, offset)
    while done < parts.size:
        offset, done = parts.offsets[done], done + 1
        if start.cells[offset] != EMPTY:
            tiles, parts.task.sealed_tile = tiles + 1, cell_at(start, offset)
        for step in range(-1, 2, 2):
            add_to_part(parts, start, offset + step)
            add_to_part(parts, start, offset + step * width_of(start))
        spend(&parts.task.budget, 4)
    return tiles


cdef int cut_out_part(SealedParts* parts, const Grid* start) except -1 nogil:
    """Make a grid of the part's bounding box, with walls for the rest of it."""
    cdef Cell last = Cell(start.lines[ROWS].count - 2, width_of(start) - 2)
    cdef Cell low = last, high = Cell(1, 1), cell
    cdef int rows, cols, i
    for i in range(parts.size):
        cell = cell_at(start, parts.offsets[i])
        low = Cell(max(min(low.row, cell.row), 1), max(min(low.col, cell.col), 1))
        high = Cell(min(max(high.row, cell.row), last.row), min(max(high.col, cell.col), last.col))
    rows, cols = high.row - low.row + 1, high.col - low.col + 1
    spend(&parts.task.budget, 4 * rows * cols + 64 * WORK_A_STEP)
    cdef uint8_t* kinds = <uint8_t*>arena_zeros(&parts.part_arena, rows * cols, 1)
    memset(kinds, WALL, rows * cols)
    for i in range(parts.size):
        cell = cell_at(start, parts.offsets[i])
        if 1 <= cell.row <= last.row and 1 <= cell.col <= last.col:
            kinds[(cell.row - low.row) * cols + cell.col - low.col] = start.cells[parts.offsets[i]]
    cdef bint has_ring = parts.offsets[0] == 0
    grid_init(&parts.grid, kinds, rows, cols, has_ring, start.max_turns, start.traits)
    return crop_gravity(&parts.grid, start, low)


cdef int search_part(SealedParts* parts, int depth) except -1 nogil:
    cdef Task* task = parts.task
    cdef Slides* slides = &task.history.slides
    cdef size_t first = task.moves.count, settled_from = slides.count
    cdef int outcome = IMPOSSIBLE
    if not parts.grid.tiles:
        return CLEARED
    if depth == DEEPEST_IN_A_PART or should_pause(task):
        return PAUSED
    spend(&task.budget, parts.grid.size)
    if is_known_lost(&parts.lost, &parts.grid):
        return IMPOSSIBLE
    list_moves(&task.moves, &parts.grid, SIZE_MAX, &task.budget)
    while task.moves.count > first and outcome == IMPOSSIBLE:
        task.moves.count -= 1
        push_move(&parts.grid, &task.history, task.moves.moves[task.moves.count], &task.budget)
        outcome = search_part(parts, depth + 1)
        pop_move(&parts.grid, &task.history)
    task.moves.count = first
    if outcome == IMPOSSIBLE:
        settle(&parts.grid, slides, &task.budget)
        if slides.count > settled_from:
            outcome = search_part(parts, depth + 1)
            unsettle(&parts.grid, slides, settled_from)
    if outcome == IMPOSSIBLE:
        add_lost(&parts.lost, &parts.grid)
    return outcome


cdef void forget_part(SealedParts* parts) noexcept nogil:
    grid_free(&parts.grid)
    arena_free(&parts.part_arena)
    movelist_free(&parts.task.moves)  # its scratch space is for grids of one shape


cdef int search_each_part(SealedParts* parts, const Grid* start, int64_t work) except -1 nogil:
    cdef Task* task = parts.task
    cdef int outcome = CLEARED, offset, tiles
    parts.unvisited = <uint8_t*>arena_zeros(&parts.arena, start.size, 1)
    parts.offsets = <int*>arena_zeros(&parts.arena, start.size, sizeof(int))
    for offset in range(start.size):
        parts.unvisited[offset] = start.cells[offset] != WALL
    for offset in range(start.size):
        tiles = gather_part(parts, start, offset) if parts.unvisited[offset] else 0
        if not 0 < tiles < start.tiles:
            continue
        forget_part(parts)
        parts.part_arena.charged = parts.arena.charged
        cut_out_part(parts, start)
        if has_odd_kind(&parts.grid):
            return IMPOSSIBLE
        lost_init(&parts.lost, &parts.part_arena, &parts.grid)
        task.pause_at = work_done(&task.budget)
        task.pause_at += tiles * (work // start.tiles + PART_STEPS_A_TILE * WORK_A_STEP)
        outcome = max(outcome, search_part(parts, 0))
        if outcome == IMPOSSIBLE:
            break
    return outcome


cdef int search_parts(Task* task, int64_t work) except -1 nogil:
    """Search the parts of a grid with gravity, in about so much work.

    It returns IMPOSSIBLE if walls seal off a part that cannot be cleared; PAUSED if more work might
    find one; else CLEARED, which says nothing of the whole.
    """
    cdef SealedParts parts
    memset(&parts, 0, sizeof(SealedParts))
    parts.task, parts.arena.charged = task, task.arena.charged  # the three share one cap
    task.moves.flood.arena = &parts.part_arena  # so that a part's charges end with it
    try:
        return search_each_part(&parts, &task.start, work)
    finally:
        forget_part(&parts)
        arena_free(&parts.arena)
        task.moves.flood.arena = &task.arena
