"""The best route between two tiles, with its corners."""

from libc.limits cimport INT_MAX
from libc.stdlib cimport abs, free

from ._flood cimport Segment, flood_between, slot_of
from ._grid cimport ROWS, Span, cell_on, free_span, line_of, position_of
from ._lanes cimport lane_is_clear, shared_lanes, turns_by
from ._memory cimport allocate_zeros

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
