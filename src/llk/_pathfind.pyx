"""The best route between two tiles, and finding any move.

A move is found in time linear in the cells, by rounds that go over the whole board.

A round has a stage for each row and column, and one for touching pairs. There is no move once a
round's worth of stages has passed without one, and without a change.
"""

from libc.limits cimport INT_MAX
from libc.stdlib cimport abs, free

from ._grid.grid cimport (
    COLS, EMPTY, ROWS, Span, cell_at, cell_on, free_span, is_tile, kind_at, line_of, position_of,
    width_of,
)
from ._paths.changes cimport begin_round, lose_track, mark_removal
from ._paths.flood cimport Segment, flood_between, flood_from, flood_further, slot_of
from ._paths.lanes cimport lane_is_clear, shared_lanes, turns_by
from ._paths.rays cimport rays_reset
from ._paths.segments cimport is_barren_side, start_line, sweep_line
from ._paths.touching cimport find_touching
from ._support.budget cimport spend
from ._support.memory cimport allocate_zeros

cdef int FAR = INT_MAX // 2  # more steps than any route has


cdef tuple route_by_lane(const Grid* grid, Cell a, Cell b):
    cdef int axis, lane, turns, steps
    cdef int best_axis = 0, best_lane = -1, best_turns = min(grid.max_turns, 2), best_steps = FAR
    cdef Span lanes
    for axis in range(2):
        lanes = shared_lanes(grid, axis, a, b)
        for lane in range(lanes.first, lanes.last + 1):
            turns = turns_by(axis, lane, a, b)
            steps = abs(lane - line_of(a, axis)) + abs(lane - line_of(b, axis))
            steps += abs(position_of(a, axis) - position_of(b, axis))
            if turns < best_turns or (turns == best_turns and steps < best_steps):
                if lane_is_clear(grid, axis, lane, a, b):
                    best_axis, best_lane, best_turns, best_steps = axis, lane, turns, steps
    if best_lane < 0:
        return None
    points = [unpadded(a)]
    if best_lane != line_of(a, best_axis):
        points.append(unpadded(cell_on(best_axis, best_lane, position_of(a, best_axis))))
    if best_lane != line_of(b, best_axis):
        points.append(unpadded(cell_on(best_axis, best_lane, position_of(b, best_axis))))
    return (*points, unpadded(b))


cdef int steps_to_corner(
    const Flood* flood, const Grid* grid, const int* steps, int axis, Cell cell, int legs
) noexcept:
    """The length of the best route that starts its leg number `legs` here, along `axis`."""
    cdef int slot = slot_of(grid, 1 - axis, cell)
    return steps[slot] if flood.legs[slot] == legs - 1 else FAR


cdef void measure(const Flood* flood, const Grid* grid, Cell start, int* steps) noexcept:
    """Give each flooded cell the fewest steps among its routes with the fewest turns."""
    cdef Segment segment
    cdef Cell cell
    cdef size_t i
    cdef int at, slot, run
    for i in range(flood.segment_count):
        segment, run = flood.segments[i], FAR
        for at in range(segment.first, segment.last + 1):
            cell = cell_on(segment.axis, segment.line, at)
            if segment.legs == 1:
                run = abs(at - position_of(start, segment.axis))
            else:
                run = min(
                    run + 1, steps_to_corner(flood, grid, steps, segment.axis, cell, segment.legs)
                )
            steps[slot_of(grid, segment.axis, cell)] = run
        for at in range(segment.last - 1, segment.first - 1, -1):
            slot = slot_of(grid, segment.axis, cell_on(segment.axis, segment.line, at))
            steps[slot] = run = min(run + 1, steps[slot])


cdef tuple trace_back(const Flood* flood, const Grid* grid, const int* steps, Cell a, Cell b):
    cdef int legs, axis, at, length, shortest, last_axis = -1, best_axis = 0
    cdef Cell here = b, corner, best_corner = b
    cdef Span span
    points = [unpadded(b)]
    for legs in range(flood.legs[slot_of(grid, ROWS, b)], 1, -1):
        shortest = FAR
        for axis in range(2):
            if axis == last_axis:
                continue
            span = free_span(grid, axis, here)
            for at in range(span.first, span.last + 1):
                corner = cell_on(axis, line_of(here, axis), at)
                length = steps_to_corner(flood, grid, steps, axis, corner, legs)
                length += abs(at - position_of(here, axis))
                if length < shortest:
                    shortest, best_axis, best_corner = length, axis, corner
        here, last_axis = best_corner, best_axis
        points.append(unpadded(here))
    return (unpadded(a), *reversed(points))


cdef tuple route_by_flood(Flood* flood, const Grid* grid, Cell a, Cell b):
    if not flood_between(flood, grid, a, b):
        return None
    # Other segments with as few turns may reach `b` in fewer steps. `trace_back` weighs them
    # all from the segments one turn earlier, which the flood has found by now.
    cdef int* steps = <int*>allocate_zeros(2 * sizeof(int) * grid.size)
    try:
        measure(flood, grid, a, steps)
        return trace_back(flood, grid, steps, a, b)
    finally:
        free(steps)


cdef tuple best_route(Flood* flood, const Grid* grid, Cell a, Cell b):
    route = route_by_lane(grid, a, b)
    if route is None and grid.max_turns > 2:
        return route_by_flood(flood, grid, a, b)
    return route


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
