"""Finding a move in time linear in the cells.

Unless its tiles touch, a route of at most two turns runs along one maximal empty segment that
has both tiles in sight: past its ends, or straight across from one of its cells. So each
segment casts rays, and two rays that meet equal tiles are a move. Once that move is played the
same two rays carry on, which peels a huge board at a constant cost a move.
"""

from libc.stdint cimport uint8_t
from libc.string cimport memset

from ._bits cimport next_empty, next_occupied
from ._budget cimport spend
from ._flood cimport flood_from, flood_further
from ._grid cimport (
    COLS, EMPTY, ROWS, bits_of, cell_at, cell_on, is_tile, kind_at, line_of, position_of,
    same_cell, width_of,
)
from ._lanes cimport joined_by_lane
from ._platform cimport debug_assert


cdef enum:
    BLOCK = 16  # cells compared at once: one vector register


cdef inline int line_count(const Grid* grid) noexcept nogil:
    return grid.lines[ROWS].count + grid.lines[COLS].count


cdef void start_line(Sweep* sweep, const Grid* grid, int turn) noexcept nogil:
    """The ring's four sides come first, because they see the most. Then rows, then columns."""
    cdef int rows = grid.lines[ROWS].count - 2
    sweep.turn = turn
    if turn < 4:
        sweep.axis = turn % 2
        sweep.line = 0 if turn < 2 else grid.lines[sweep.axis].count - 1
    elif turn < 4 + rows:
        sweep.axis, sweep.line = ROWS, turn - 3
    else:
        sweep.axis, sweep.line = COLS, turn - 3 - rows
    sweep.touching_from = sweep.line * width_of(grid) + 1
    sweep.segment_last = -1
    sweep.next_side = sweep.pending_count = 0


cdef void sweep_reset(Sweep* sweep, const Grid* grid) noexcept nogil:
    # Start on the side that tiles fall away from: taking them there moves no others.
    cdef int across = grid.lines[ROWS].pull.first_half, down = grid.lines[COLS].pull.first_half
    start_line(sweep, grid, 2 if down < 0 else 0 if down or not across else 1 if across > 0 else 3)
    sweep.quiet_lines = sweep.flood_from = 0
    sweep.tiles = grid.tiles


cdef inline bint touches_equal(const uint8_t* cell, int width) noexcept nogil:
    return is_tile(cell[0]) & ((cell[0] == cell[1]) | (cell[0] == cell[width]))


cdef inline bint block_has_touching(const uint8_t* cells, int width) noexcept nogil:
    # No early exit, so that the compiler turns the loop into vector instructions.
    cdef uint64_t found[2]
    cdef int i
    for i in range(BLOCK):
        (<uint8_t*>found)[i] = touches_equal(cells + i, width)
    return (found[0] | found[1]) != 0


cdef inline bint find_touching(Sweep* sweep, const Grid* grid, Move* move) noexcept nogil:
    """A tile in this row with an equal one to its right or below it."""
    cdef int width = width_of(grid), offset = sweep.touching_from
    cdef int row_start = sweep.line * width, end = row_start + width - 1
    while offset < end and not block_has_touching(grid.cells + offset, width):
        offset += BLOCK
    while offset < end and not touches_equal(grid.cells + offset, width):
        offset += 1
    sweep.touching_from = offset
    if offset >= end:
        return False
    move.a = move.b = Cell(sweep.line, offset - row_start)
    if grid.cells[offset] == grid.cells[offset + 1]:
        move.b.col += 1
    else:
        move.b.row += 1
    return True


cdef inline void add_pending(Sweep* sweep, Ray ray) noexcept nogil:
    debug_assert(sweep.pending_count < 258)
    sweep.pending[sweep.pending_count] = ray
    sweep.pending_count += 1


cdef inline bint cast(
    Sweep* sweep, const Grid* grid, int axis, int line, int after, int step, Move* move
) noexcept nogil:
    """Look along a line from just beyond `after`. Pair the tile there, or let it wait."""
    cdef int at = next_occupied(bits_of(grid, axis, line), after, step)
    # A ray that leaves the board stops in the ring, which never holds a tile.
    at = min(at, grid.lines[axis].length - 1) if step > 0 else max(at, 0)
    cdef Ray ray = Ray(cell_on(axis, line, at), axis, step)
    cdef uint8_t kind = kind_at(grid, ray.tip)
    cdef uint64_t kind_bit = 1ULL << (kind & 63)
    if not is_tile(kind):
        return False
    if sweep.is_waiting[kind >> 6] & kind_bit and still_links(grid, sweep.waiting[kind], ray):
        sweep.is_waiting[kind >> 6] ^= kind_bit
        add_pending(sweep, ray)
        add_pending(sweep, sweep.waiting[kind])
        move[0] = Move(sweep.waiting[kind].tip, ray.tip)
        return True
    # Two tiles seen sideways need two turns between them.
    if grid.max_turns >= 2 or axis == sweep.axis:
        sweep.is_waiting[kind >> 6] |= kind_bit
        sweep.waiting[kind] = ray
    return False


cdef inline bint still_links(const Grid* grid, Ray older, Ray newer) noexcept nogil:
    """Since `older` was cast its tile may have been taken, or others may have fallen."""
    if kind_at(grid, older.tip) != kind_at(grid, newer.tip):
        return False
    if not grid.falls:
        return True
    return not same_cell(older.tip, newer.tip) and joined_by_lane(grid, older.tip, newer.tip)


cdef inline bint sweep_segment(Sweep* sweep, const Grid* grid, Move* move) noexcept nogil:
    cdef int across = 1 - sweep.axis, line = sweep.line, at
    cdef const int* tiles_across = grid.lines[across].tiles
    cdef Ray ray
    while sweep.pending_count:
        sweep.pending_count -= 1
        ray = sweep.pending[sweep.pending_count]
        at = position_of(ray.tip, ray.axis) - ray.step
        if cast(sweep, grid, ray.axis, line_of(ray.tip, ray.axis), at, ray.step, move):
            return True
    for at in range(sweep.next_side >> 1, sweep.segment_last + 1):
        if not tiles_across[at]:
            continue
        if sweep.next_side <= 2 * at and cast(sweep, grid, across, at, line, -1, move):
            sweep.next_side = 2 * at + 1
            return True
        if cast(sweep, grid, across, at, line, 1, move):
            sweep.next_side = 2 * at + 2
            return True
    sweep.next_side = 2 * sweep.segment_last + 2
    return False


cdef inline bint is_crossed(const Grid* grid, int axis, int line, int at) noexcept nogil:
    """Whether an empty cell has an empty neighbour on the next or the previous line."""
    return (
        (line > 0 and kind_at(grid, cell_on(axis, line - 1, at)) == EMPTY)
        or kind_at(grid, cell_on(axis, line + 1, at)) == EMPTY
    )


cdef inline bint start_segment(Sweep* sweep, const Grid* grid) noexcept nogil:
    """Move on to the line's next segment, if it has one."""
    cdef int axis = sweep.axis, line = sweep.line, first, last = sweep.segment_last
    cdef const uint64_t* bits = bits_of(grid, axis, line)
    while True:
        first = next_empty(bits, last, 1)
        if first >= grid.lines[axis].length:
            return False
        last = next_occupied(bits, first, 1) - 1
        # A lone cell sees nothing that a longer segment through it does not.
        if first < last or grid.max_turns < 2 or not is_crossed(grid, axis, line, first):
            break
    sweep.segment_last = last
    sweep.next_side = 2 * (first if grid.max_turns else last + 1)
    memset(sweep.is_waiting, 0, sizeof(sweep.is_waiting))
    add_pending(sweep, Ray(cell_on(axis, line, last), axis, 1))
    add_pending(sweep, Ray(cell_on(axis, line, first), axis, -1))
    return True


cdef inline bint sweep_line(Sweep* sweep, const Grid* grid, Move* move) noexcept nogil:
    if sweep.segment_last < 0 and sweep.axis == ROWS and grid.lines[ROWS].tiles[sweep.line]:
        if find_touching(sweep, grid, move):
            return True
    while not sweep_segment(sweep, grid, move):
        if not start_segment(sweep, grid):
            return False
    return True


cdef int flood_to_partner(Flood* flood, const Grid* grid, Cell tile, Move* move) except -1 nogil:
    cdef size_t seen = 0
    flood_from(flood, grid, tile)
    while True:
        while seen < flood.tile_count:
            if kind_at(grid, flood.tiles[seen]) == kind_at(grid, tile):
                move[0] = Move(tile, flood.tiles[seen])
                return True
            seen += 1
        if not flood_further(flood, grid):
            return False


cdef int find_move(
    Sweep* sweep, Flood* flood, const Grid* grid, Budget* budget, Move* move
) except -1 nogil:
    # Each step leaves the sweep whole, because a signal handler may use the board in `spend`.
    cdef int work
    while grid.tiles:
        if sweep.tiles != grid.tiles:
            # The current line began before the change, so it does not count.
            sweep.tiles, sweep.quiet_lines = grid.tiles, -1
        work = 1
        if 0 < sweep.flood_from < grid.size:
            if is_tile(grid.cells[sweep.flood_from]):
                if flood_to_partner(flood, grid, cell_at(grid, sweep.flood_from), move):
                    return True
                work = flood.work
            sweep.flood_from += 1
        elif sweep.quiet_lines < line_count(grid):
            sweep.flood_from = 0
            if sweep_line(sweep, grid, move):
                return True
            work = 4 * grid.lines[sweep.axis].length
            sweep.quiet_lines += 1
            start_line(sweep, grid, sweep.turn + 1 if sweep.turn + 1 < line_count(grid) else 0)
        elif grid.max_turns > 2 and not sweep.flood_from:
            sweep.flood_from = 1  # No short route is left: flood from every tile in turn.
        else:
            break
        spend(budget, work)
    return False
