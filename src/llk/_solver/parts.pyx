"""Parts that walls seal off, each searched alone.

No tile or route crosses a wall. All that the other parts can do to one is to make it settle, which
a move anywhere does. So a part's search may also settle it at any time, as a move of its own.
"""

from libc.stdint cimport SIZE_MAX, uint8_t
from libc.string cimport memset

from .._grid.gravity cimport Slides, crop_gravity, settle, unsettle
from .._grid.grid cimport ROWS, WALL, Cell, cell_at, grid_free, grid_init, has_odd_kind, width_of
from .._grid.history cimport pop_move, push_move
from .._paths.movelist cimport list_moves, movelist_free
from .._support.budget cimport WORK_A_STEP, spend, work_done
from .._support.memory cimport Arena, arena_free, arena_zeros
from .orders.table cimport Table, table_add, table_has, table_init
from .task cimport CLEARED, IMPOSSIBLE, PAUSED, should_pause
from .tunables cimport PART_STEPS_A_TILE


cdef enum:
    DEEPEST = 512  # moves; the search recurses

cdef struct Parts:
    Task* task
    Arena arena
    uint8_t* unvisited  # by offset: whether it is in a part that has not been found yet
    int* offsets  # of the latest part's cells
    int size
    Grid grid  # that part alone
    Arena part_arena
    Table dead


cdef inline void visit(Parts* parts, const Grid* start, int offset) noexcept nogil:
    """A step off one side comes in on the other, which does no harm: the ring is all one part."""
    if 0 <= offset < start.size and parts.unvisited[offset]:
        parts.unvisited[offset], parts.offsets[parts.size] = False, offset
        parts.size += 1


cdef int gather_part(Parts* parts, const Grid* start, int offset) except -1 nogil:
    """Returns how many tiles it has."""
    cdef int done = 0, tiles = 0, step
    parts.size = 0
    visit(parts, start, offset)
    while done < parts.size:
        offset, done = parts.offsets[done], done + 1
        tiles += start.cells[offset] != 0
        for step in range(-1, 2, 2):
            visit(parts, start, offset + step)
            visit(parts, start, offset + step * width_of(start))
        spend(&parts.task.budget, 4)
    return tiles


cdef int cut_out(Parts* parts, const Grid* start) except -1 nogil:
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


cdef int explore(Parts* parts, int depth) except -1 nogil:
    cdef Task* task = parts.task
    cdef Slides* slides = &task.history.slides
    cdef size_t first = task.moves.count, settled_from = slides.count
    cdef int outcome = IMPOSSIBLE
    if not parts.grid.tiles:
        return CLEARED
    if depth == DEEPEST or should_pause(task):
        return PAUSED
    spend(&task.budget, parts.grid.size)
    if table_has(&parts.dead, &parts.grid):
        return IMPOSSIBLE
    list_moves(&task.moves, &parts.grid, SIZE_MAX, &task.budget)
    while task.moves.count > first and outcome == IMPOSSIBLE:
        task.moves.count -= 1
        push_move(&parts.grid, &task.history, task.moves.moves[task.moves.count], &task.budget)
        outcome = explore(parts, depth + 1)
        pop_move(&parts.grid, &task.history)
    task.moves.count = first
    if outcome == IMPOSSIBLE:
        settle(&parts.grid, slides, &task.budget)
        if slides.count > settled_from:
            outcome = explore(parts, depth + 1)
            unsettle(&parts.grid, slides, settled_from)
    if outcome == IMPOSSIBLE:
        table_add(&parts.dead, &parts.grid)
    return outcome


cdef void forget_part(Parts* parts) noexcept nogil:
    grid_free(&parts.grid)
    arena_free(&parts.part_arena)
    movelist_free(&parts.task.moves)  # its scratch space is for grids of one shape


cdef int search_each(Parts* parts, const Grid* start, int64_t work) except -1 nogil:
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
        cut_out(parts, start)
        if has_odd_kind(&parts.grid):
            return IMPOSSIBLE
        table_init(&parts.dead, &parts.part_arena, &parts.grid)
        task.pause_at = work_done(&task.budget)
        task.pause_at += tiles * (work // start.tiles + PART_STEPS_A_TILE * WORK_A_STEP)
        outcome = max(outcome, explore(parts, 0))
        if outcome == IMPOSSIBLE:
            break
    return outcome


cdef int search_parts(Task* task, const Grid* start, int64_t work) except -1 nogil:
    cdef Parts parts
    memset(&parts, 0, sizeof(Parts))
    parts.task, parts.arena.charged = task, task.arena.charged  # the three share one cap
    task.moves.flood.arena = &parts.part_arena  # so that a part's charges end with it
    try:
        return search_each(&parts, start, work)
    finally:
        forget_part(&parts)
        arena_free(&parts.arena)
        task.moves.flood.arena = &task.arena
