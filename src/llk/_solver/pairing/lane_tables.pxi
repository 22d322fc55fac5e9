# The two-turn test for a small board, as table look-ups and no branch. A set of lanes has a
# bit for each. It repeats `_paths/lanes` because it pays: see the `solve` rows of
# benchmarks/test_small_boards.py, which spend most of their time on pair tests.

from libc.stdint cimport uint8_t, uint16_t, uint32_t

from llk._grid.bits cimport GUARD_BITS
from llk._grid.grid cimport (
    COLS, NOTHING_FALLS, ROWS, TWO_TURNS_AT_MOST, TWO_TURNS_LINK, Cell, Grid, bits_of, holds,
    line_of, position_of,
)
from llk._solver.words cimport first_run
from llk._support.platform cimport highest_bit, lowest_bit
from llk._support.vectors cimport common_bits, flip_either_side, store_vector, vector_at


cdef enum:
    TABLE_SIDE = 32
    NOTHING_BETWEEN = 5 * TABLE_SIDE  # the entry of `clear` for two lines that touch

cdef struct LaneTables:
    uint32_t reach[2][TABLE_SIDE][TABLE_SIDE]  # by axis, line and position: the cell's free span
    # By axis, then by power of two and line: the lanes that cross that many lines unhindered.
    uint32_t clear[2][NOTHING_BETWEEN + 1]
    int line_counts[2]  # by axis
    bint is_stale  # whether `clear` is out of date, beyond single lines

cdef struct PairLookup:  # where to look for one pair, by axis
    uint16_t reach[2][2]  # for each tile, its entry in the table of that name
    uint8_t clear[2][2]  # two stretches of lines that together cover those between the tiles


cdef inline bint suits_lane_tables(const Grid* grid) noexcept nogil:
    return holds(grid, NOTHING_FALLS | TWO_TURNS_LINK | TWO_TURNS_AT_MOST) and (
        max(grid.lines[ROWS].count, grid.lines[COLS].count) < TABLE_SIDE
    )


cdef inline void lane_tables_init(LaneTables* tables, const Grid* grid) noexcept nogil:
    cdef int axis, line, at, length
    cdef uint32_t empty, run
    cdef uint32_t* reach
    for axis in range(2):
        tables.line_counts[axis], length = grid.lines[axis].count, grid.lines[axis].length
        tables.clear[axis][<int>NOTHING_BETWEEN] = ~0U
        for line in range(1, grid.lines[axis].count - 1):
            empty = <uint32_t>(~bits_of(grid, axis, line)[0] >> GUARD_BITS) & ((1U << length) - 1)
            tables.clear[axis][line], reach = empty, tables.reach[axis][line]
            for at in range(length):
                reach[at] = 1U << at
            while empty:
                run = first_run(empty)
                empty ^= run
                for at in range(max(lowest_bit(run) - 1, 0), highest_bit(run) + 2):
                    reach[at] |= run
    tables.is_stale = True


cdef inline void flip_in_tables(LaneTables* tables, Cell cell) noexcept nogil:
    """Take the cell's tile or put it back: either side gains or loses the view across it."""
    cdef int axis, at
    cdef uint32_t* reach
    cdef uint32_t span
    for axis in range(2):
        reach, at = tables.reach[axis][line_of(cell, axis)], position_of(cell, axis)
        span = reach[at]
        flip_either_side(
            reach, tables.line_counts[1 - axis], at, (span << 1 | span >> 1) & ~(1U << at),
            span & (~0U << at), span & ~(~1U << at),
        )
        tables.clear[axis][line_of(cell, axis)] ^= 1U << at
    tables.is_stale = True


cdef inline void refresh_tables(LaneTables* tables) noexcept nogil:
    """Needed after a tile is put back. After one is taken, it only opens more routes."""
    cdef int axis, stretch, line
    cdef uint32_t* clear
    if tables.is_stale:
        for axis in range(2):
            clear, stretch = tables.clear[axis], 1
            while 2 * stretch <= tables.line_counts[axis] - 4:
                for line in range(2, tables.line_counts[axis] - 1 - 2 * stretch, 4):
                    store_vector(<uint8_t*>(clear + TABLE_SIDE + line), common_bits(
                        vector_at(<uint8_t*>(clear + line)),
                        vector_at(<uint8_t*>(clear + line + stretch)),
                    ))
                clear, stretch = clear + TABLE_SIDE, 2 * stretch
        tables.is_stale = False


cdef inline void find_lookup(PairLookup* lookup, Cell a, Cell b) noexcept nogil:
    cdef int axis, near, far, power
    for axis in range(2):
        lookup.reach[axis][0] = line_of(a, axis) * TABLE_SIDE + position_of(a, axis)
        lookup.reach[axis][1] = line_of(b, axis) * TABLE_SIDE + position_of(b, axis)
        near, far = min(line_of(a, axis), line_of(b, axis)), max(line_of(a, axis), line_of(b, axis))
        lookup.clear[axis][0] = lookup.clear[axis][1] = NOTHING_BETWEEN
        if far - near > 1:
            power = highest_bit(far - near - 1)
            lookup.clear[axis][0] = power * TABLE_SIDE + near + 1
            lookup.clear[axis][1] = power * TABLE_SIDE + far - (1 << power)


cdef inline uint32_t open_lanes(
    const LaneTables* tables, const PairLookup* lookup, int axis
) noexcept nogil:
    cdef const uint32_t* reach = <const uint32_t*>tables.reach[axis]
    return (
        reach[lookup.reach[axis][0]] & reach[lookup.reach[axis][1]]
        & tables.clear[axis][lookup.clear[axis][0]] & tables.clear[axis][lookup.clear[axis][1]]
    )


cdef inline bint tables_join(const LaneTables* tables, const PairLookup* lookup) noexcept nogil:
    return (open_lanes(tables, lookup, ROWS) | open_lanes(tables, lookup, COLS)) != 0
