# Nearly the fewest cells that stand on any two-turn route between two tiles.
#
# Such a route crosses on one lane. Running counts turn each lane's total into the sum of a share
# from each tile, so a pair costs one vector minimum. The lanes are those along the board's longer
# side, and the ring's two ends: the others doubled the time and won no more boards.

from libc.stdint cimport uint8_t, uint16_t, uint64_t
from libc.string cimport memcpy

from llk._grid.bits cimport GUARD_BITS
from llk._grid.grid cimport CELL_VALUES, COLS, ROWS, WALL, Grid, Lines, bits_of, cell_on, kind_at
from llk._support.platform cimport lowest_bit
from llk._support.vectors cimport (
    Vector, excess, filled_with, lesser, store_vector, vector_at, wrapping_difference, wrapping_sum
)


cdef enum:
    MOST_LANES = 64
    LONGEST_LINE = 60  # so that a line's bits are one word, and a route's cells fit a byte
    NO_RING = 64  # as a share, more than any other route has

cdef struct BlockerTally:  # the running counts of one position
    int axis  # that the lanes lie along
    uint64_t running[256]  # for eight bits, a byte each: how many are set up to and including it
    uint8_t across[LONGEST_LINE][16 + MOST_LANES]  # by position: up to each lane, after 16 zeros
    # For each tile, kind by kind: its share of each lane as the nearer end, then as the farther.
    uint8_t* shares
    int firsts[CELL_VALUES]  # by kind, where its tiles' shares start
    int ends[CELL_VALUES]  # and where they end
    uint8_t walls[MOST_LANES]  # by lane, how many it has inside the ring


cdef inline int vectors_for(const Lines* lanes) noexcept nogil:
    return (lanes.count + 2 + 15) >> 4  # the last two bytes are for the ring's ends


cdef inline void tally_init(BlockerTally* tally, const Grid* grid) noexcept nogil:
    cdef uint8_t running[8]
    cdef int bits, lane, at, i
    tally.axis = ROWS if grid.lines[ROWS].count <= grid.lines[COLS].count else COLS
    for lane in range(grid.lines[tally.axis].count):
        for at in range(1, grid.lines[tally.axis].length - 1):
            tally.walls[lane] += kind_at(grid, cell_on(tally.axis, lane, at)) == WALL
    for bits in range(256):
        for i in range(8):
            running[i] = (running[i - 1] if i else 0) + (bits >> i & 1)
        memcpy(&tally.running[bits], running, 8)


cdef inline void count_across(BlockerTally* tally, const Grid* grid, int vectors) noexcept nogil:
    """Lanes past the board repeat the ring, which is occupied when it is a wall."""
    cdef const Lines* lanes = &grid.lines[tally.axis]
    cdef const uint64_t* crossing = bits_of(grid, 1 - tally.axis, 0)
    cdef uint64_t beyond = ~0ULL << lanes.count, filler = beyond if grid.cells[0] else 0
    cdef uint64_t bits, running, carried
    cdef int at, i
    for at in range(1, lanes.length - 1):
        bits, carried = crossing[at] >> GUARD_BITS & ~beyond | filler, 0
        for i in range(2 * vectors):
            running = tally.running[bits >> 8 * i & 255] + carried
            memcpy(&tally.across[at][16 + 8 * i], &running, 8)
            carried = (<const uint8_t*>&running)[7] * 0x0101010101010101ULL


cdef inline void find_shares(BlockerTally* tally, const Grid* grid, int vectors) noexcept nogil:
    """Each kind's tiles come in order along the lanes."""
    cdef const Lines* lanes = &grid.lines[tally.axis]
    cdef const uint64_t* crossing = bits_of(grid, 1 - tally.axis, 0)
    cdef uint64_t inside = (1ULL << (lanes.count - 1)) - 2, occupied
    cdef int size = 16 * vectors, stride = lanes.line_stride, at, lane, i
    cdef int detour = NO_RING if grid.cells[0] else 0
    cdef uint16_t to_ring[MOST_LANES]  # a byte each for the tiles before and after the next one
    cdef Vector up_to[4]
    cdef Vector short_of[4]
    cdef Vector before[4]
    cdef Vector through[4]
    cdef Vector one = filled_with(1), passed, own, leg
    cdef const uint8_t* cells
    cdef uint8_t* shares = tally.shares
    cdef uint8_t* share
    count_across(tally, grid, vectors)
    memcpy(tally.ends, tally.firsts, sizeof(tally.ends))
    for lane in range(lanes.count):
        to_ring[lane] = 256 * (lanes.tiles[lane] + tally.walls[lane] - 1) + 257 * detour
    for i in range(vectors):
        through[i] = filled_with(0)
    for at in range(1, lanes.length - 1):
        for i in range(vectors):
            up_to[i] = vector_at(&tally.across[at][16 + 16 * i])
            short_of[i] = vector_at(&tally.across[at][15 + 16 * i])
            before[i] = through[i]
            through[i] = wrapping_sum(before[i], wrapping_difference(up_to[i], short_of[i]))
        occupied, own = crossing[at] >> GUARD_BITS & inside, filled_with(tally.across[at][16])
        cells = grid.cells + at * lanes.cell_stride
        while occupied:
            lane, occupied = lowest_bit(occupied), occupied & (occupied - 1)
            passed, own = own, wrapping_sum(own, one)
            share = shares + tally.ends[cells[lane * stride]]
            tally.ends[cells[lane * stride]] += 2 * size
            for i in range(vectors):  # the lane is on one side of the tile or on the other
                leg = wrapping_sum(excess(up_to[i], own), excess(passed, short_of[i]))
                store_vector(share + 16 * i, wrapping_difference(leg, through[i]))
                store_vector(share + size + 16 * i, wrapping_sum(leg, before[i]))
            memcpy(share + size - 2, &to_ring[lane], 2)
            memcpy(share + 2 * size - 2, &to_ring[lane], 2)
            to_ring[lane] -= 255


cdef inline Vector blockers_by_lane(
    const uint8_t* shares, int near, int far, int vectors
) noexcept nogil:
    """Count them for two tiles of a kind, which are given by their places in its shares."""
    cdef const uint8_t* from_near = shares + 32 * vectors * near
    cdef const uint8_t* from_far = shares + 32 * vectors * far + 16 * vectors
    cdef Vector best = wrapping_sum(vector_at(from_near), vector_at(from_far))
    cdef int i
    for i in range(16, 16 * vectors, 16):
        best = lesser(best, wrapping_sum(vector_at(from_near + i), vector_at(from_far + i)))
    return best
