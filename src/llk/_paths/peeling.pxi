# Peeling a huge board from its left side, for greedy play.
#
# The ring sees the first tile of every row, and any two equal ones are a move. `rays` would find
# the same moves, but one at a time. Planning many at once needs no unpredictable branch, which
# the 4096x4096 `solve` of benchmarks/test_large_boards.py shows to pay.
#
# Uses rays.pxi, segments.pxi

from libc.stdint cimport uint8_t, uint32_t
from libc.string cimport memset

from llk._grid.grid cimport (
    CELL_VALUES, EMPTY, NOTHING_FALLS, ROWS, TWO_TURNS_LINK, Cell, Grid, Move, holds, is_tile,
    kind_at, width_of,
)


cdef enum:
    MOVES_A_BATCH = 256  # moves
    FEWEST_QUEUED = 16  # so that no step waits for the one before
    QUEUE_SIZE = 512  # a power of two, with room for those and a tip for each kind

ctypedef uint32_t RowTip  # the first tile of a row: the row in the high half, the column in the low

cdef struct Peel:
    int band_end  # the column before which every row stops, for now
    int next_row  # to join in
    int band_moves  # planned so far
    uint32_t head  # the next tip to leave the queue; it wraps round
    uint32_t tail  # where the next one joins
    RowTip queue[QUEUE_SIZE]  # tips that are still to be looked at
    RowTip waiting[CELL_VALUES]  # for each kind, a tip that has no partner yet, or 0
    RowTip planned[2 * MOVES_A_BATCH]  # two tips for each move of the batch


cdef inline Cell cell_of_tip(RowTip tip) noexcept nogil:
    return Cell(tip >> 16, tip & 0xFFFF)


cdef inline Move peeled_move(const Peel* peel, int index) noexcept nogil:
    return Move(cell_of_tip(peel.planned[2 * index]), cell_of_tip(peel.planned[2 * index + 1]))


cdef inline bint begin_band(Peel* peel, const Grid* grid, int band_end) noexcept nogil:
    """Whether there is room for it. The sweep gets the last columns, as it knows how to finish."""
    memset(peel, 0, sizeof(Peel))
    peel.band_end, peel.next_row = band_end, 1
    return band_end + SPACED_LINES < width_of(grid)


cdef inline bint begin_peel(Peel* peel, const Grid* grid) noexcept nogil:
    """Whether the grid suits."""
    return (
        grid.lines[ROWS].count > SPACED_LINES and holds(grid, NOTHING_FALLS | TWO_TURNS_LINK)
        and kind_at(grid, Cell(0, 0)) == EMPTY and begin_band(peel, grid, BAND_WIDTH)
    )


cdef inline int plan_batch(Peel* peel, const Grid* grid) noexcept nogil:
    """The number of moves, to be played before the next batch. 0 ends the band."""
    cdef uint32_t head = peel.head, tail = peel.tail, paired
    cdef int count = 0
    cdef uint8_t kind
    cdef RowTip tip, other
    while count < MOVES_A_BATCH:
        if tail - head < FEWEST_QUEUED and peel.next_row < grid.lines[ROWS].count - 1:
            tip = peel.next_row << 16 | stop_of(grid, ROWS, peel.next_row, 0, 1)
            peel.next_row += 1
        elif head != tail:
            tip, head = peel.queue[head % QUEUE_SIZE], head + 1
        else:
            break
        kind = kind_at(grid, cell_of_tip(tip))
        if cell_of_tip(tip).col < peel.band_end and is_tile(kind):
            # Everything is written as if there were a partner, and counted only if there is.
            other = peel.waiting[kind]
            paired = other != 0
            peel.waiting[kind] = tip & (paired - 1)
            peel.planned[2 * count], peel.planned[2 * count + 1] = other, tip
            peel.queue[tail % QUEUE_SIZE], peel.queue[(tail + 1) % QUEUE_SIZE] = other + 1, tip + 1
            count, tail = count + paired, tail + 2 * paired
    peel.head, peel.tail = head, tail
    peel.band_moves += count
    return count


cdef inline bint next_band(Peel* peel, const Grid* grid) noexcept nogil:
    """It gives up once walls or gaps stop the rows short of half a band."""
    return 4 * peel.band_moves > BAND_WIDTH * grid.lines[ROWS].count and (
        begin_band(peel, grid, peel.band_end + BAND_WIDTH)
    )
