"""Finding a move in time linear in the cells.

Unless its tiles touch, a route of at most two turns runs along one maximal empty segment that
has both tiles in sight: past its ends, or straight across from one of its cells. So each
segment casts rays, and two rays that meet equal tiles are a move. Once that move is played the
same two rays carry on, which peels a huge board at a constant cost a move.
"""

from libc.stdint cimport INT16_MAX, uint8_t, uint64_t
from libc.string cimport memset

from ._bits cimport next_empty, next_occupied
from ._budget cimport spend
from ._changes cimport begin_round, is_unchanged, lose_track, mark_removal
from ._flood cimport flood_from, flood_further
from ._grid cimport (
    COLS, EMPTY, ROWS, Cell, bits_of, cell_at, cell_on, eight_cells, is_tile, kind_at,
    nonzero_bytes, offset_of, same_cell, tile_bytes, width_of,
)
from ._lanes cimport joined_by_lane
from ._platform cimport debug_assert, prefetch


cdef enum:
    TOUCHING = 4  # the stage after the ring's four sides
    CACHED_CELLS = 1 << 18
    SHORT_SEGMENT = 32  # cells
    SPACED_LINES = 640  # over twice the most kinds


cdef inline int stage_count(const Grid* grid) noexcept nogil:
    return grid.lines[ROWS].count + grid.lines[COLS].count + 1


cdef inline void start_stage(Sweep* sweep, const Grid* grid, int stage) noexcept nogil:
    """A round is the ring's sides, which see the most; touching pairs; the rows; the columns."""
    cdef int rows = grid.lines[ROWS].count - 2
    if stage < TOUCHING:
        sweep.axis = stage % 2
        sweep.line = 0 if stage < 2 else grid.lines[sweep.axis].count - 1
    elif stage <= TOUCHING + rows:
        sweep.axis, sweep.line = ROWS, stage - TOUCHING
    else:
        sweep.axis, sweep.line = COLS, stage - TOUCHING - rows
    if stage == TOUCHING and grid.falls:  # otherwise tiles never come to touch
        sweep.touching_from = width_of(grid)
    sweep.stage = stage
    sweep.segment_last = sweep.pending_count = 0


cdef inline void next_stage(Sweep* sweep, const Grid* grid) noexcept nogil:
    """Lines that are full of tiles have no segments, and are passed over."""
    cdef int rows = grid.lines[ROWS].count - 2, cols = grid.lines[COLS].count - 2
    cdef int line = sweep.stage + 1 - TOUCHING  # counting the rows and then the columns
    while 0 < line <= rows and grid.lines[ROWS].tiles[line] == cols:
        line += 1
    while rows < line <= rows + cols and grid.lines[COLS].tiles[line - rows] == rows:
        line += 1
    sweep.quiet_stages += line + TOUCHING - sweep.stage
    if line > rows + cols:
        line = -TOUCHING
        begin_round(&sweep.changes, grid)
    start_stage(sweep, grid, line + TOUCHING)


cdef void sweep_reset(Sweep* sweep, const Grid* grid) noexcept nogil:
    # Start on the side that tiles fall away from: taking them there moves no others.
    cdef int across = grid.lines[ROWS].pull.first_half, down = grid.lines[COLS].pull.first_half
    start_stage(sweep, grid, 2 if down < 0 else 0 if down or not across else 1 if across > 0 else 3)
    sweep.quiet_stages = sweep.flood_from = sweep.found_with = 0
    sweep.tiles, sweep.touching_from = grid.tiles, width_of(grid)
    lose_track(&sweep.changes)
    wipe_stamps(sweep)


cdef inline void wipe_stamps(Sweep* sweep) noexcept nogil:
    sweep.stamp = 0
    memset(sweep.stamps, 0, sizeof(sweep.stamps))


cdef inline bint touches_equal(const uint8_t* cell, int width) noexcept nogil:
    return is_tile(cell[0]) & ((cell[0] == cell[1]) | (cell[0] == cell[width]))


cdef inline bint any_of_eight_touches(const uint8_t* first, int width) noexcept nogil:
    cdef uint64_t cells = eight_cells(first)
    cdef uint64_t unlike_right = nonzero_bytes(cells ^ eight_cells(first + 1))
    cdef uint64_t unlike_below = nonzero_bytes(cells ^ eight_cells(first + width))
    return (tile_bytes(cells) & ~(unlike_right & unlike_below)) != 0


cdef inline bint find_touching(Sweep* sweep, const Grid* grid, Move* move) noexcept nogil:
    """A tile with an equal one to its right or below it."""
    cdef int width = width_of(grid), offset = sweep.touching_from, end = grid.size - width
    while offset < end and not any_of_eight_touches(grid.cells + offset, width):
        offset += 8
    while offset < end and not touches_equal(grid.cells + offset, width):
        offset += 1
    sweep.touching_from = offset
    if offset >= end:
        return False
    move.a = move.b = cell_at(grid, offset)
    if grid.cells[offset] == grid.cells[offset + 1]:
        move.b.col += 1
    else:
        move.b.row += 1
    return True


cdef inline void add_pending(Sweep* sweep, Ray ray) noexcept nogil:
    debug_assert(sweep.pending_count < 258)
    sweep.pending[sweep.pending_count] = ray
    sweep.pending_count += 1


cdef inline bint still_links(const Grid* grid, Cell older, Cell newer) noexcept nogil:
    """Since `older` was seen its tile may have been taken, or others may have fallen."""
    if kind_at(grid, older) != kind_at(grid, newer):
        return False
    return not grid.falls or (not same_cell(older, newer) and joined_by_lane(grid, older, newer))


cdef inline Cell tip_of(Ray ray) noexcept nogil:
    return cell_on(ray.axis, ray.line, ray.tip)


cdef inline void prefetch_ahead(const Grid* grid, Ray ray) noexcept nogil:
    """Fetch what the ray will need two tiles on: down a column, each is a cache miss."""
    cdef int at = min(max(ray.tip + 2 * ray.step, 0), grid.lines[ray.axis].length - 1)
    prefetch(grid.cells + offset_of(grid, cell_on(ray.axis, ray.line, at)))
    prefetch(bits_of(grid, 1 - ray.axis, at) + (ray.line >> 6))


cdef bint pair_up(Sweep* sweep, const Grid* grid, Ray ray, uint8_t kind, Move* move) noexcept nogil:
    move[0] = Move(tip_of(sweep.waiting[kind]), tip_of(ray))
    if not still_links(grid, move.a, move.b):
        return False
    sweep.stamps[kind] = 0
    if grid.size > CACHED_CELLS:
        prefetch_ahead(grid, ray)
        prefetch_ahead(grid, sweep.waiting[kind])
    add_pending(sweep, ray)
    add_pending(sweep, sweep.waiting[kind])
    return True


cdef inline bint see(
    Sweep* sweep, const Grid* grid, int axis, int line, int at, int step, bint may_wait, Move* move
) noexcept nogil:
    """A ray has stopped here. Pair the tile that it met, or let it wait."""
    cdef uint8_t kind = kind_at(grid, cell_on(axis, line, at))
    if sweep.stamps[kind] == sweep.stamp:
        if pair_up(sweep, grid, Ray(axis, line, at, step), kind, move):
            return True
    if may_wait:
        # Storing whatever the ray met is faster than a branch that is hard to predict.
        sweep.waiting[kind] = Ray(axis, line, at, step)
        sweep.stamps[kind] = sweep.stamp * is_tile(kind)
    return False


cdef inline bint cast(
    Sweep* sweep, const Grid* grid, int axis, int line, int after, int step, bint may_wait,
    Move* move,
) noexcept nogil:
    """Look along a line from just beyond `after`."""
    cdef int at = next_occupied(bits_of(grid, axis, line), after, step)
    # A ray that leaves the board stops in the ring, which never holds a tile.
    at = min(at, grid.lines[axis].length - 1) if step > 0 else max(at, 0)
    return see(sweep, grid, axis, line, at, step, may_wait, move)


cdef inline bint look_sideways_spaced(
    Sweep* sweep, const Grid* grid, int across, int step, Move* move
) noexcept nogil:
    """Peeling ends with up to a line for each kind left standing, the last that it came to.

    Side by side those might deadlock, so the end of a long segment takes every other line first.
    """
    cdef int side = step > 0, last = sweep.segment_last, at
    cdef int spaced_from = max(sweep.segment_first, last - SPACED_LINES)
    while sweep.next_sideways[side] <= last:
        at = sweep.next_sideways[side]
        if at < spaced_from:
            sweep.next_sideways[side] = at + 1
        elif at + 2 > last and (at - spaced_from) % 2 == 0:
            sweep.next_sideways[side] = spaced_from + 1
        else:
            sweep.next_sideways[side] = at + 2
        if grid.lines[across].tiles[at]:
            if cast(sweep, grid, across, at, sweep.line, step, grid.max_turns >= 2, move):
                return True
    return False


cdef inline bint look_sideways(
    Sweep* sweep, const Grid* grid, int across, int step, Move* move
) noexcept nogil:
    """Cast a ray from each cell of the segment."""
    cdef int side = step > 0, line = sweep.line, last = sweep.segment_last
    cdef int at = sweep.next_sideways[side]
    cdef bint may_wait = grid.max_turns >= 2  # two tiles seen sideways are two turns apart
    cdef bint found = False
    if last - sweep.segment_first >= SHORT_SEGMENT:
        return look_sideways_spaced(sweep, grid, across, step, move)
    if at <= last and grid.lines[1 - across].tiles[line + step] == grid.lines[across].count - 2:
        while at <= last and not found:  # a full line stops every ray
            found, at = see(sweep, grid, across, at, line + step, step, may_wait, move), at + 1
    while at <= last and not found:
        found, at = cast(sweep, grid, across, at, line, step, may_wait, move), at + 1
    sweep.next_sideways[side] = at
    return found


cdef inline bint follow_pending(Sweep* sweep, const Grid* grid, Move* move) noexcept nogil:
    cdef Ray ray
    cdef bint may_wait
    while sweep.pending_count:
        sweep.pending_count -= 1
        ray = sweep.pending[sweep.pending_count]
        may_wait = grid.max_turns >= 2 or ray.axis == sweep.axis
        if cast(sweep, grid, ray.axis, ray.line, ray.tip - ray.step, ray.step, may_wait, move):
            return True
    return False


cdef inline bint is_outdone(
    const Grid* grid, int axis, int line, int first, int last
) noexcept nogil:
    """Whether some other segment sees every tile that this one does, within two turns."""
    cdef int end = grid.lines[axis].length - 2
    if grid.max_turns < 2 or line == 0 or line == grid.lines[axis].count - 1:
        return False
    if first == last:  # then a segment that crosses it does
        return (
            (kind_at(grid, cell_on(axis, line - 1, first)) == EMPTY)
            | (kind_at(grid, cell_on(axis, line + 1, first)) == EMPTY)
        )
    # Or one on a neighbouring line that passes both its ends. Of two whole lines, one must stay.
    cdef int before = max(first - 2, 0), beyond = min(last + 1, end)
    cdef bint by_previous = next_occupied(bits_of(grid, axis, line - 1), before, 1) > beyond
    cdef bint by_next = next_occupied(bits_of(grid, axis, line + 1), before, 1) > beyond
    return by_previous | (by_next & (last - first < end - 1))


cdef inline bint next_segment(Sweep* sweep, const Grid* grid, int axis) noexcept nogil:
    """Move on to the line's next segment that is worth a look, if it has one.

    Segments stop short of the ring, from where there is nothing to see sideways.
    """
    cdef int line = sweep.line, end = grid.lines[axis].length - 2, first, last = sweep.segment_last
    cdef const uint64_t* bits = bits_of(grid, axis, line)
    while True:
        first = next_empty(bits, last, 1)
        if first > end:
            return False
        last = min(next_occupied(bits, first, 1) - 1, end)
        if not (
            is_unchanged(&sweep.changes, axis, line, first, last)
            or is_outdone(grid, axis, line, first, last)
        ):
            break
    sweep.segment_first, sweep.segment_last = first, last
    sweep.next_sideways[0] = sweep.next_sideways[1] = first if grid.max_turns else last + 1
    if line == 0 or line == grid.lines[axis].count - 1:
        sweep.next_sideways[line != 0] = last + 1  # the ring's outer side
    if sweep.stamp == INT16_MAX:
        wipe_stamps(sweep)
    sweep.stamp += 1
    return True


cdef inline bint sweep_line(Sweep* sweep, const Grid* grid, int axis, Move* move) noexcept nogil:
    while True:
        if sweep.segment_last and (
            follow_pending(sweep, grid, move)
            or look_sideways(sweep, grid, 1 - axis, -1, move)
            or look_sideways(sweep, grid, 1 - axis, 1, move)
        ):
            return True
        if not next_segment(sweep, grid, axis):
            return False
        cast(sweep, grid, axis, sweep.line, sweep.segment_first, -1, True, move)
        if cast(sweep, grid, axis, sweep.line, sweep.segment_last, 1, True, move):
            return True


cdef inline bint sweep_stage(Sweep* sweep, const Grid* grid, Move* move) noexcept nogil:
    if sweep.stage == TOUCHING:
        return find_touching(sweep, grid, move)
    if sweep.axis == ROWS:  # a constant axis lets the compiler specialise the sweep for it
        return sweep_line(sweep, grid, ROWS, move)
    return sweep_line(sweep, grid, COLS, move)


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


cdef inline void notice_removals(Sweep* sweep, const Grid* grid) noexcept nogil:
    cdef Move move = sweep.found
    if sweep.changes.rounds:
        if sweep.tiles == grid.tiles + 2 and sweep.found_with == sweep.tiles and (
            kind_at(grid, move.a) == kind_at(grid, move.b) == EMPTY
        ):
            mark_removal(&sweep.changes, grid, move.a)
            mark_removal(&sweep.changes, grid, move.b)
        else:  # the caller played moves of its own
            lose_track(&sweep.changes)
    sweep.tiles = grid.tiles
    sweep.quiet_stages = -1  # the current stage began before the change, so it does not count


cdef inline bint report(Sweep* sweep, const Move* move) noexcept nogil:
    sweep.found, sweep.found_with = move[0], sweep.tiles
    return True


cdef int find_move(
    Sweep* sweep, Flood* flood, const Grid* grid, Budget* budget, Move* move
) except -1 nogil:
    # Each step leaves the sweep whole, because a signal handler may use the board in `spend`.
    cdef int work
    while grid.tiles:
        if sweep.tiles != grid.tiles:
            notice_removals(sweep, grid)
        work = 1
        if 0 < sweep.flood_from < grid.size:
            if is_tile(grid.cells[sweep.flood_from]):
                if flood_to_partner(flood, grid, cell_at(grid, sweep.flood_from), move):
                    return report(sweep, move)
                work = flood.work
            sweep.flood_from += 1
        elif sweep.quiet_stages < stage_count(grid):
            sweep.flood_from = 0
            if sweep_stage(sweep, grid, move):
                return report(sweep, move)
            work = grid.size // 8 if sweep.stage == TOUCHING else 4 * grid.lines[sweep.axis].length
            next_stage(sweep, grid)
        elif grid.max_turns > 2 and not sweep.flood_from:
            sweep.flood_from = 1  # No short route is left: flood from every tile in turn.
        else:
            break
        spend(budget, work)
    return False
