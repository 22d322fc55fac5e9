"""The best route between two tiles, finding any move, and greedy play.

All three take the cheap way first. A route of up to two turns crosses on one line, so a few bit
scans find it. Only where the rules allow more turns, and no such route exists, do they flood.
"""

from libc.stdint cimport INT64_MAX, int64_t, uint8_t
from libc.stdlib cimport free

from llk._grid.grid cimport (
    ABOVE, ANY_TURNS, BELOW, COLS, EMPTY, LEFT, MOST_KINDS, NOTHING_FALLS, RIGHT, ROWS, SIDES,
    TWO_TURNS_AT_MOST, Cell, Grid, Move, Span, are_equal_tiles, cell_at, cell_on, holds, is_tile,
    kind_at, line_of, offset_of, position_of, same_cell, span_in_sight, steps_between, width_of,
)
from llk._grid.play cimport History, play_move, pull_at, push_move
from llk._grid.sequence cimport Sequence, append_move
from llk._paths.exposed cimport last_row_offset, next_exposed
from llk._paths.flood cimport Flood, Segment, flood_between, spend_during
from llk._paths.lanes cimport first_open_lane, shared_lanes, turns_by
from llk._paths.sweep cimport (
    FLOODING, INNER_COLS, INNER_ROWS, RING, ROUND_OVER, STUCK, SWEEPING, TOUCHING, RoundPlace, Sweep
)
from llk._support.budget cimport Budget, spend, unlimited, work_done
from llk._support.memory cimport allocate_zeros
from llk._support.vectors cimport (
    Vector, equal_bytes, excess, filled_with, lesser, vector_at, wrapping_difference
)

include "_paths/changes.pxi"
include "_paths/rays.pxi"
include "_paths/segments.pxi"
include "_paths/detours.pxi"
include "_paths/pairlist.pxi"
include "_paths/peeling.pxi"


# ---- The best route ----
#
# A route scores less for each leg and each step, and one leg outweighs any number of steps.
# A cell that no route has reached scores 0.

cdef int64_t LEG = 1LL << 32
cdef int64_t FULL_SCORE = INT64_MAX


cdef tuple best_route(Flood* flood, const Grid* grid, Cell a, Cell b):
    route = route_by_lane(grid, a, b)
    if route is None and grid.max_turns > 2:
        return route_by_flood(flood, grid, a, b)
    return route


cdef tuple route_by_lane(const Grid* grid, Cell a, Cell b):
    cdef Cell on, off, best_on = a, best_off = b  # where the route joins its lane, and leaves it
    cdef int64_t score, best = 0
    cdef Span lanes
    cdef int axis, lane
    for axis in range(2):
        lanes = shared_lanes(grid, axis, a, b)
        while (lane := first_open_lane(grid, axis, lanes, a, b, NULL)) <= lanes.last:
            on = cell_on(axis, lane, position_of(a, axis))
            off = cell_on(axis, lane, position_of(b, axis))
            score = FULL_SCORE - LEG * (turns_by(axis, lane, a, b) + 1)
            score -= steps_between(a, on) + steps_between(on, off) + steps_between(off, b)
            if score > best:
                best, best_on, best_off = score, on, off
            lanes.first = lane + 1
    if not best:
        return None
    corners = [] if same_cell(best_on, a) else [unpadded(best_on)]
    if not same_cell(best_off, b):
        corners.append(unpadded(best_off))
    return (unpadded(a), *corners, unpadded(b))


cdef tuple route_by_flood(Flood* flood, const Grid* grid, Cell a, Cell b):
    cdef size_t i
    cdef int64_t* scores  # by offset; only the pages that the flood reached are ever touched
    cdef Budget budget = unlimited()
    if not flood_between(flood, grid, a, b, &budget):
        return None
    scores = <int64_t*>allocate_zeros(sizeof(int64_t) * grid.size)
    try:
        # The flood stopped at the first route to `b`, but by then it had found every segment
        # with a turn less, and so the last corner of every route as good.
        scores[offset_of(grid, a)] = FULL_SCORE
        for i in range(flood.segment_count):
            score_segment(scores, grid, flood.segments[i])
            spend_during(flood, &budget, 1 + flood.segments[i].last - flood.segments[i].first)
        return trace_back(scores, grid, a, b)
    finally:
        free(scores)


cdef void score_segment(int64_t* scores, const Grid* grid, Segment segment) noexcept:
    """Routes turn on to the segment at any cell that they have reached, and run along it."""
    cdef int64_t* first = scores + offset_of(grid, cell_on(segment.axis, segment.line, 0))
    cdef int stride = grid.lines[segment.axis].cell_stride, at
    cdef int64_t running = 0
    for at in range(segment.first, segment.last + 1):
        running = run_through(first + at * stride, running)
    for at in range(segment.last, segment.first - 1, -1):
        running = run_through(first + at * stride, running)


cdef inline int64_t run_through(int64_t* score, int64_t arriving) noexcept:
    """Score one cell, and return the best score that carries on to the next."""
    score[0] = max(score[0], arriving)
    return max(arriving, score[0] - LEG) - 1


cdef tuple trace_back(const int64_t* scores, const Grid* grid, Cell a, Cell b):
    cdef Cell corner
    points = [unpadded(b)]
    while not same_cell(a, b):
        corner = best_corner(scores, grid, b)
        if scores[offset_of(grid, corner)] <= scores[offset_of(grid, b)]:
            return None  # a signal handler has changed the board since the flood
        b = corner
        points.append(unpadded(b))
    return tuple(reversed(points))


cdef Cell best_corner(const int64_t* scores, const Grid* grid, Cell end) noexcept:
    """Return where the last leg of the best route to this cell starts."""
    cdef Cell corner, chosen = end
    cdef int64_t score, best = 0
    cdef Span span
    cdef int axis, at
    for axis in range(2):
        span = span_in_sight(grid, axis, end)
        for at in range(span.first, span.last + 1):
            corner = cell_on(axis, line_of(end, axis), at)
            score = scores[offset_of(grid, corner)] - steps_between(corner, end)
            if score > best:
                best, chosen = score, corner
    return chosen


# ---- Finding any move ----
#
# The search resumes where it last found a move, so a whole game costs little more than a few
# passes over the board.
#
#   SWEEPING -> FLOODING   once every place of a round has been swept since the last change
#   FLOODING -> SWEEPING   after a move, once the floods have cost as much as a round
#   FLOODING -> STUCK      after a whole lap without a change
#
# With two turns or fewer, there is nothing to flood for: SWEEPING leads straight to STUCK.

cdef enum:
    SWEEP_WORK = 4  # for a cell


cdef void sweep_reset(Sweep* sweep, const Grid* grid) noexcept nogil:
    sweep.state, sweep.tiles, sweep.has_found = SWEEPING, grid.tiles, False
    sweep.found = Move(Cell(0, 0), Cell(0, 0))
    sweep.round_is_quiet, sweep.last_change = True, RoundPlace(INNER_COLS, width_of(grid))
    sweep.touching_from = width_of(grid)
    sweep.lap.offset, sweep.lap_is_quiet = last_row_offset(grid), False  # so a new lap is due
    lose_track(&sweep.lines.changes)
    rays_reset(&sweep.lines.rays)
    go_to(sweep, grid, RoundPlace(RING, 0))


cdef int find_move(
    Sweep* sweep, Flood* flood, const Grid* grid, Budget* budget, Move* move
) except -1 nogil:
    if not sweep_on(sweep, flood, grid, budget):
        return False
    move[0] = sweep.found
    return True


cdef inline int sweep_on(
    Sweep* sweep, Flood* flood, const Grid* grid, Budget* budget
) except -1 nogil:
    # Each step leaves the sweep whole, because a signal handler may use the board in `spend`.
    while grid.tiles:
        if sweep.tiles != grid.tiles:
            notice_removals(sweep, grid)
        if sweep.has_found or sweep.state == STUCK:
            return sweep.has_found
        if sweep.state == FLOODING:
            flood_on(sweep, flood, grid, budget)
        elif move_at_place(sweep, grid, &sweep.found):
            sweep.has_found = True
            return True
        else:
            leave_place(sweep, grid, budget)
    return False


cdef inline void notice_removals(Sweep* sweep, const Grid* grid) noexcept nogil:
    if sweep.lines.changes.rounds:
        if took_found_move(sweep, grid):
            mark_removal(&sweep.lines.changes, grid, sweep.found.a)
            mark_removal(&sweep.lines.changes, grid, sweep.found.b)
        else:
            lose_track(&sweep.lines.changes)
    sweep.tiles, sweep.last_change = grid.tiles, sweep.place
    sweep.has_found = sweep.round_is_quiet = sweep.lap_is_quiet = False
    if sweep.state != FLOODING or sweep.flood_allowance < 0:
        sweep.state = SWEEPING


cdef inline bint took_found_move(const Sweep* sweep, const Grid* grid) noexcept nogil:
    """The caller may have played moves of its own instead, or as well."""
    return sweep.has_found and sweep.tiles == grid.tiles + 2 and (
        kind_at(grid, sweep.found.a) == kind_at(grid, sweep.found.b) == EMPTY
    )


cdef inline int leave_place(Sweep* sweep, const Grid* grid, Budget* budget) except -1 nogil:
    cdef int work = SWEEP_WORK * grid.lines[sweep.lines.axis].length
    if sweep.place.stage == TOUCHING:
        work = grid.size // 8
    cdef RoundPlace place = place_after(sweep.place, grid)
    if sweep.round_is_quiet and comes_after(place, sweep.last_change):
        sweep.state = FLOODING if grid.max_turns > 2 else STUCK
        sweep.flood_allowance = SWEEP_WORK * <int64_t>grid.size
    if place.stage == ROUND_OVER:
        place, sweep.round_is_quiet = RoundPlace(RING, 0), True
        begin_round_of_marks(&sweep.lines.changes, grid)
    go_to(sweep, grid, place)
    return spend(budget, work)


cdef inline bint is_left_to_floods(const Grid* grid) noexcept nogil:
    """Without a turn limit, floods find every route, and cross a nearly empty board sooner."""
    return grid.max_turns == ANY_TURNS and grid.tiles < grid.size >> 10


cdef inline bint touches_equal(const uint8_t* cell, int width) noexcept nogil:
    return is_tile(cell[0]) & ((cell[0] == cell[1]) | (cell[0] == cell[width]))


cdef inline bint any_of_sixteen_touches(const uint8_t* first, int width) noexcept nogil:
    cdef Vector cells = vector_at(first), zeros = filled_with(0)
    cdef Vector unlike_right = wrapping_difference(cells, vector_at(first + 1))
    cdef Vector unlike_below = wrapping_difference(cells, vector_at(first + width))
    cdef Vector kinds_from_0 = wrapping_difference(cells, filled_with(1))  # as in `is_tile`
    cdef Vector no_tile = excess(kinds_from_0, filled_with(MOST_KINDS - 1))
    return (
        equal_bytes(lesser(unlike_right, unlike_below), zeros) & equal_bytes(no_tile, zeros)
    ) != 0


cdef bint find_touching(int* resume_at, const Grid* grid, Move* move) noexcept nogil:
    """From an offset on: a tile with an equal one to its right or below it."""
    cdef int width = width_of(grid), offset = resume_at[0], end = grid.size - width
    while offset < end and not any_of_sixteen_touches(grid.cells + offset, width):
        offset += 16
    while offset < end and not touches_equal(grid.cells + offset, width):
        offset += 1
    resume_at[0] = offset
    if offset >= end:
        return False
    move.a = move.b = cell_at(grid, offset)
    if grid.cells[offset] == grid.cells[offset + 1]:
        move.b.col += 1
    else:
        move.b.row += 1
    return True


cdef inline bint move_at_place(Sweep* sweep, const Grid* grid, Move* move) noexcept nogil:
    if sweep.place.stage > TOUCHING and is_left_to_floods(grid):
        return False
    if sweep.place.stage == TOUCHING:
        return find_touching(&sweep.touching_from, grid, move)
    if sweep.place.stage == RING and is_barren_side(&sweep.lines, grid):
        return False
    if sweep.lines.axis == ROWS:  # a constant axis lets the compiler specialise the sweep for it
        return sweep_line(&sweep.lines, grid, ROWS, move)
    return sweep_line(&sweep.lines, grid, COLS, move)


cdef inline bint comes_after(RoundPlace a, RoundPlace b) noexcept nogil:
    return a.stage > b.stage or (a.stage == b.stage and a.step > b.step)


cdef inline RoundPlace place_after(RoundPlace place, const Grid* grid) noexcept nogil:
    cdef int line
    if place.stage == RING:
        if place.step + 1 < SIDES:
            return RoundPlace(RING, place.step + 1)
        return RoundPlace(TOUCHING, 0)
    if place.stage != INNER_COLS:
        if line := open_line_after(grid, ROWS, place.step):
            return RoundPlace(INNER_ROWS, line)
        place.step = 0
    line = open_line_after(grid, COLS, place.step)
    return RoundPlace(INNER_COLS if line else ROUND_OVER, line)


cdef inline int open_line_after(const Grid* grid, int axis, int line) noexcept nogil:
    """The next inner line that is not full of tiles, and so may have segments; or 0."""
    for line in range(line + 1, grid.lines[axis].count - 1):
        if grid.lines[axis].tiles[line] < grid.lines[axis].length - 2:
            return line
    return 0


cdef inline void go_to(Sweep* sweep, const Grid* grid, RoundPlace place) noexcept nogil:
    cdef int side
    sweep.place = place
    if place.stage == RING:
        side = (first_side(grid) + place.step) % SIDES
        start_line(&sweep.lines, side % 2, 0 if side < BELOW else grid.lines[side % 2].count - 1)
    elif place.stage != TOUCHING:
        start_line(&sweep.lines, ROWS if place.stage == INNER_ROWS else COLS, place.step)
    elif not holds(grid, NOTHING_FALLS):  # else tiles never come to touch, and one scan will do
        sweep.touching_from = width_of(grid)


cdef inline int first_side(const Grid* grid) noexcept nogil:
    """The side that tiles fall away from, where taking them moves no others."""
    cdef int across = pull_at(grid, ROWS, Cell(1, 1)), down = pull_at(grid, COLS, Cell(1, 1))
    if down or not across:
        return BELOW if down < 0 else ABOVE
    return RIGHT if across < 0 else LEFT


cdef int flood_on(Sweep* sweep, Flood* flood, const Grid* grid, Budget* budget) except -1 nogil:
    """Find a move by flooding, or else go on to the lap's next tile."""
    cdef int64_t work_before = work_done(budget)
    cdef int start = sweep.lap.offset, tile = next_exposed(grid, start)
    cdef bint found = False
    cdef Move move
    if tile == last_row_offset(grid):
        if sweep.lap_is_quiet:
            sweep.state = STUCK
        begin_lap(&sweep.lap, flood, grid)
        sweep.lap_is_quiet = True
        return spend(budget, (tile - start) // 8)
    sweep.lap.offset = tile
    if grid.max_turns == ANY_TURNS:  # around the last move, the nearest tiles are still near
        found = search_region(flood, grid, sweep.found.b, budget, &move)
    found = found or find_detour(&sweep.lap, flood, grid, budget, &move)
    sweep.flood_allowance -= work_done(budget) - work_before + SWEEP_WORK
    if found:
        sweep.has_found, sweep.found = are_equal_tiles(grid, move.a, move.b), move
    elif sweep.lap.offset == tile:
        sweep.lap.offset += 1
    return spend(budget, SWEEP_WORK + (tile - start) // 8)


# ---- Greedy play ----
#
# The sweep can play any board. Small and huge ones have quicker ways to plan their moves first.

cdef struct GreedyPlayer:
    Grid* grid
    Budget* budget
    Sequence* line  # where the moves are written, unless it is NULL
    History* history  # the same


cdef int greedy_play(
    Grid* grid, Flood* flood, Budget* budget, Sequence* line, History* history
) except -1 nogil:
    cdef GreedyPlayer player = GreedyPlayer(grid, budget, line, history)
    cdef Sweep sweep
    if play_from_pair_list(player) and holds(grid, TWO_TURNS_AT_MOST):
        return 0
    play_by_peeling(player)
    sweep_reset(&sweep, grid)
    while sweep_on(&sweep, flood, grid, budget):
        play_and_record(player, sweep.found)
    return 0


cdef int play_from_pair_list(GreedyPlayer player) except -1 nogil:
    """Whether the grid suited. If so, no move of up to two turns is left."""
    cdef PairPlan plan
    cdef int i
    if not plan_by_pairs(&plan, player.grid, player.budget):
        return False
    for i in range(plan.length):
        play_and_record(player, planned_move(&plan, i))
    return True


cdef int play_by_peeling(GreedyPlayer player) except -1 nogil:
    cdef Peel peel
    cdef int count, i
    cdef bint goes_on = begin_peel(&peel, player.grid)
    while goes_on:
        count = plan_batch(&peel, player.grid)
        for i in range(count):
            play_and_record(player, peeled_move(&peel, i))
        goes_on = count or next_band(&peel, player.grid)
    return 0


cdef inline int play_and_record(GreedyPlayer player, Move move) except -1 nogil:
    if player.line != NULL:
        append_move(player.line, move)
    if player.history != NULL:
        return push_move(player.grid, player.history, move, player.budget)
    return play_move(player.grid, move, NULL, player.budget)
