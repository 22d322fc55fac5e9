"""Finding a move in time linear in the cells, by rounds that go over the whole board.

A round has a stage for each row and column, and one for touching pairs. There is no move once a
round's worth of stages has passed without one, and without a change.
"""

from ._budget cimport spend
from ._changes cimport begin_round, lose_track, mark_removal
from ._flood cimport flood_from, flood_further
from ._grid cimport COLS, EMPTY, ROWS, Cell, cell_at, is_tile, kind_at, width_of
from ._rays cimport rays_reset
from ._segments cimport is_barren_side, start_line, sweep_line
from ._touching cimport find_touching


cdef enum:
    TOUCHING = 4  # the stage after the ring's four sides


cdef inline int stage_count(const Grid* grid) noexcept nogil:
    return grid.lines[ROWS].count + grid.lines[COLS].count + 1


cdef inline void start_stage(Sweep* sweep, const Grid* grid, int stage) noexcept nogil:
    """A round is the ring's sides, which see the most; touching pairs; the rows; the columns."""
    cdef int rows = grid.lines[ROWS].count - 2
    if stage < TOUCHING:
        start_line(&sweep.lines, stage % 2, 0 if stage < 2 else grid.lines[stage % 2].count - 1)
    elif stage <= TOUCHING + rows:
        start_line(&sweep.lines, ROWS, stage - TOUCHING)
    else:
        start_line(&sweep.lines, COLS, stage - TOUCHING - rows)
    if stage == TOUCHING and grid.falls:  # otherwise tiles never come to touch
        sweep.touching_from = width_of(grid)
    sweep.stage = stage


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
        begin_round(&sweep.lines.changes, grid)
    start_stage(sweep, grid, line + TOUCHING)


cdef void sweep_reset(Sweep* sweep, const Grid* grid) noexcept nogil:
    # Start on the side that tiles fall away from: taking them there moves no others.
    cdef int across = grid.lines[ROWS].pull.first_half, down = grid.lines[COLS].pull.first_half
    start_stage(sweep, grid, 2 if down < 0 else 0 if down or not across else 1 if across > 0 else 3)
    sweep.quiet_stages = sweep.flood_from = sweep.found_with = 0
    sweep.tiles, sweep.touching_from = grid.tiles, width_of(grid)
    lose_track(&sweep.lines.changes)
    rays_reset(&sweep.lines.rays)


cdef inline bint sweep_stage(Sweep* sweep, const Grid* grid, Move* move) noexcept nogil:
    if sweep.stage == TOUCHING:
        return find_touching(&sweep.touching_from, grid, move)
    if not sweep.lines.segment_last and sweep.stage < TOUCHING:
        if is_barren_side(&sweep.lines, grid):
            return False
    if sweep.lines.axis == ROWS:  # a constant axis lets the compiler specialise the sweep for it
        return sweep_line(&sweep.lines, grid, ROWS, move)
    return sweep_line(&sweep.lines, grid, COLS, move)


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
    if sweep.lines.changes.rounds:
        if sweep.tiles == grid.tiles + 2 and sweep.found_with == sweep.tiles and (
            kind_at(grid, move.a) == kind_at(grid, move.b) == EMPTY
        ):
            mark_removal(&sweep.lines.changes, grid, move.a)
            mark_removal(&sweep.lines.changes, grid, move.b)
        else:  # the caller played moves of its own
            lose_track(&sweep.lines.changes)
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
            work = 4 * grid.lines[sweep.lines.axis].length
            if sweep.stage == TOUCHING:
                work = grid.size // 8
            next_stage(sweep, grid)
        elif grid.max_turns > 2 and not sweep.flood_from:
            sweep.flood_from = 1  # No short route is left: flood from every tile in turn.
        else:
            break
        spend(budget, work)
    return False
