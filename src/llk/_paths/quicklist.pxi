# Every legal move of a small board under the usual two turns, for a search that lists millions.
#
# This is the test of `lanes` again, with a bit for each lane. A processor cannot predict which
# tiles link, so each stage writes every item to the next stage's list, and then counts it or not.
#
# The stages find the lanes that each open tile reaches, the pairs that share one, and the routes.
#
# Uses movelist.pxd

from libc.stdint cimport int64_t, uint8_t, uint16_t, uint64_t
from libc.string cimport memset

from llk._grid.bits cimport GUARD_BITS
from llk._grid.grid cimport (
    CELL_VALUES, COLS, ROWS, TWO_TURNS_AT_MOST, TWO_TURNS_LINK, Cell, Grid, Move, count_pairs,
    holds, width_of,
)
from llk._paths.exposed cimport candidates_among
from llk._paths.flood cimport make_charged_room
from llk._support.memory cimport Arena, arena_zeros
from llk._support.platform cimport highest_bit, lowest_bit


cdef struct SmallCell:
    uint8_t row
    uint8_t col

cdef struct OpenTile:  # one that is not walled in by unequal tiles
    uint64_t lanes[2]  # by axis, those that it reaches
    SmallCell place  # where it stands
    uint16_t previous  # the open tile of its kind before it, or 0

cdef struct LaneAttempt:  # two equal tiles, with the lanes that are still to be tried
    uint64_t lanes[2]
    uint16_t earlier  # both are indexes into the open tiles
    uint16_t later

cdef struct QuickList:  # for the positions that follow from one grid
    int64_t work  # of the last call
    SmallCell* places  # by offset
    OpenTile* tiles  # from 1
    LaneAttempt* attempts
    uint16_t* pairs  # two indexes into `tiles` for each pair of equal ones


cdef int make_quicklist(QuickList** made, Arena* arena, const Grid* grid) except -1 nogil:
    cdef bint lines_are_words = grid.lines[ROWS].words == grid.lines[COLS].words == 1
    if not lines_are_words or not holds(grid, TWO_TURNS_LINK | TWO_TURNS_AT_MOST):
        return 0
    cdef QuickList* quick = <QuickList*>arena_zeros(arena, 1, sizeof(QuickList))
    cdef size_t room = count_pairs(grid) + 1  # a list's last item may be written and not counted
    cdef int offset
    quick.attempts = <LaneAttempt*>arena_zeros(arena, room, sizeof(LaneAttempt))
    quick.pairs = <uint16_t*>arena_zeros(arena, room, 2 * sizeof(uint16_t))
    quick.tiles = <OpenTile*>arena_zeros(arena, grid.tiles + 1, sizeof(OpenTile))
    quick.places = <SmallCell*>arena_zeros(arena, grid.size, sizeof(SmallCell))
    for offset in range(grid.size):
        quick.places[offset] = SmallCell(offset // width_of(grid), offset % width_of(grid))
    made[0] = quick
    return 0


cdef inline uint64_t free_bits(uint64_t line, int at) noexcept nogil:
    """An occupied cell of a line, and the empty cells either side of it."""
    cdef uint64_t own = 1ULL << GUARD_BITS << at
    cdef uint64_t before = line & (own - 1), after = line ^ before ^ own
    return (after & (0ULL - after)) - (2ULL << highest_bit(before))


cdef inline uint64_t open_among(const Grid* grid, int first, int end) noexcept nogil:
    """A bit for each of up to 64 cells."""
    cdef uint64_t bits = 0
    cdef int offset
    for offset in range(first, min(first + 64, end), 16):
        bits |= <uint64_t>candidates_among(grid.cells + offset, width_of(grid)) << (offset - first)
    return bits if end - first >= 64 else bits & ((1ULL << (end - first)) - 1)


cdef inline int find_open_tiles(QuickList* quick, const Grid* grid) noexcept nogil:
    """Returns how many of them have an earlier one of their kind, and lists those pairs."""
    cdef const uint64_t* rows = grid.lines[ROWS].bits
    cdef const uint64_t* cols = grid.lines[COLS].bits
    cdef const uint8_t* cells = grid.cells
    cdef const SmallCell* places = quick.places
    cdef OpenTile* tiles = quick.tiles
    cdef uint16_t* pairs = quick.pairs
    cdef uint16_t latest[CELL_VALUES]
    cdef int end = grid.size - width_of(grid) - 1, count = 0, pair_count = 0, first, offset
    cdef uint64_t waiting
    cdef uint16_t previous
    cdef SmallCell place
    memset(latest, 0, sizeof(latest))
    for first in range(width_of(grid) + 1, end, 64):
        waiting = open_among(grid, first, end)
        while waiting:
            offset, waiting = first + lowest_bit(waiting), waiting & (waiting - 1)
            place, previous = places[offset], latest[cells[offset]]
            count += 1
            latest[cells[offset]] = count
            tiles[count].lanes[ROWS] = free_bits(cols[place.col], place.row)
            tiles[count].lanes[COLS] = free_bits(rows[place.row], place.col)
            tiles[count].place, tiles[count].previous = place, previous
            pairs[2 * pair_count], pairs[2 * pair_count + 1] = previous, count
            pair_count += previous != 0
    quick.work = grid.size // 2 + 2 * count
    return pair_count


cdef inline int find_shared_lanes(QuickList* quick, int pair_count) noexcept nogil:
    """Returns how many attempts there are. Each pair adds the next one along its kind's chain."""
    cdef const OpenTile* tiles = quick.tiles
    cdef uint16_t* pairs = quick.pairs
    cdef LaneAttempt* attempt = quick.attempts
    cdef int done = 0, earlier, later
    cdef uint64_t rows, cols
    while done < pair_count:
        earlier, later = pairs[2 * done], pairs[2 * done + 1]
        rows = tiles[earlier].lanes[ROWS] & tiles[later].lanes[ROWS]
        cols = tiles[earlier].lanes[COLS] & tiles[later].lanes[COLS]
        attempt.lanes[ROWS], attempt.lanes[COLS] = rows, cols
        attempt.earlier, attempt.later = earlier, later
        attempt += (rows | cols) != 0
        pairs[2 * pair_count], pairs[2 * pair_count + 1] = tiles[earlier].previous, later
        pair_count += tiles[earlier].previous != 0
        done += 1
    quick.work += 2 * pair_count
    return attempt - quick.attempts


cdef inline bint first_lane_is_clear(
    const uint64_t* lines, uint64_t lanes, int one_end, int other_end
) noexcept nogil:
    cdef uint64_t one = 1ULL << GUARD_BITS << one_end, other = 1ULL << GUARD_BITS << other_end
    cdef uint64_t between = ((one - 1) ^ (other - 1)) & ~(one | other)
    cdef int lane = lowest_bit(lanes if lanes else 1ULL << GUARD_BITS) - GUARD_BITS
    return (lanes != 0) & (lines[lane] & between == 0)


cdef int list_quickly(MoveList* found, QuickList* quick, const Grid* grid) except -1 nogil:
    cdef int attempt_count = find_shared_lanes(quick, find_open_tiles(quick, grid))
    while found.capacity <= found.count + attempt_count:
        make_charged_room(
            found.flood.arena, &found.moves, found.capacity, &found.capacity, sizeof(Move)
        )
    cdef LaneAttempt* end = quick.attempts + attempt_count
    cdef Move* move = found.moves + found.count
    cdef LaneAttempt* attempt
    cdef LaneAttempt* kept
    cdef uint64_t rows, cols
    cdef SmallCell a, b
    cdef bint links
    while end > quick.attempts:  # each round tries one more row and one more column
        quick.work += 4 * (end - quick.attempts)
        attempt = kept = quick.attempts
        while attempt < end:
            a, b = quick.tiles[attempt.earlier].place, quick.tiles[attempt.later].place
            rows, cols = attempt.lanes[ROWS], attempt.lanes[COLS]
            links = first_lane_is_clear(grid.lines[ROWS].bits, rows, a.col, b.col)
            links |= first_lane_is_clear(grid.lines[COLS].bits, cols, a.row, b.row)
            move[0] = Move(Cell(a.row, a.col), Cell(b.row, b.col))
            move += links
            rows, cols = rows & (rows - 1), cols & (cols - 1)
            kept.earlier, kept.later = attempt.earlier, attempt.later
            kept.lanes[ROWS], kept.lanes[COLS] = rows, cols
            kept += (not links) & ((rows | cols) != 0)
            attempt += 1
        end = kept
    found.count = move - found.moves
    return 0
