# A game in which tiles may be swapped. Each swap is also made among the starting cells, so the
# moves played so far are always a legal line on that deal.
#
# Uses origins.pxi

from libc.stdint cimport int64_t, uint8_t
from libc.stdlib cimport abs
from libc.string cimport memchr

from llk._grid.grid cimport (
    CELL_VALUES, Cell, Grid, Move, are_equal_tiles, cell_at, grid_copy, is_tile, kind_at,
    offset_of, width_of,
)
from llk._grid.play cimport History, pop_move, push_move
from llk._paths.flood cimport Flood, joined
from llk._support.budget cimport WORK_A_STEP, Budget, spend
from llk._support.rng cimport Rng


cdef enum:
    TINY_BOARD_CELLS = 512  # up to here every move can be taken back, so swaps can be tried out
    MOST_SLIDES_A_CELL = 8  # that the history keeps; under some passes every move shifts every tile

cdef struct Dealer:
    Grid deal  # the shuffle, with the swaps so far
    Grid grid  # the deal, as far as it has been played
    History history
    size_t fixed_moves  # the first of the history; they have lost their slides, so cannot be undone
    Origins origins
    int extra_touching  # how many more pairs of equal tiles touch in the deal than in the shuffle
    int cursor  # the offset of the next tile to force a move for
    int kind_cursors[CELL_VALUES]  # where the search for a tile of each kind resumes
    Move* undone  # scratch: moves that were taken back, the latest first
    size_t undone_count
    size_t undone_capacity
    Flood flood
    Budget budget
    Rng rng


cdef int rewind(Dealer* dealer) except -1 nogil:
    """Take back every move, but keep the swaps."""
    grid_copy(&dealer.grid, &dealer.deal)
    origins_free(&dealer.origins)
    dealer.history.count = dealer.history.slides.count = dealer.fixed_moves = 0
    return spend(&dealer.budget, dealer.grid.size // 8)


cdef int start_afresh(Dealer* dealer, const Grid* shuffled) except -1 nogil:
    grid_copy(&dealer.deal, shuffled)
    dealer.extra_touching = 0
    return rewind(dealer)


cdef inline int start_of(Dealer* dealer, Cell tile) except -1 nogil:
    """The offset where the tile started."""
    cdef int offset = offset_of(&dealer.grid, tile)
    if not dealer.grid.falls:
        return offset
    catch_up(&dealer.origins, &dealer.grid, &dealer.history.slides, &dealer.budget)
    return dealer.origins.starts[offset]


cdef int play_pair(Dealer* dealer, Move move) except -1 nogil:
    cdef History* history = &dealer.history
    cdef size_t cells = dealer.grid.size
    if history.slides.count > MOST_SLIDES_A_CELL * cells and cells > TINY_BOARD_CELLS:
        catch_up(&dealer.origins, &dealer.grid, &history.slides, &dealer.budget)
        history.slides.count = dealer.origins.followed = 0
        dealer.fixed_moves = history.count
    return push_move(&dealer.grid, history, move, &dealer.budget)


cdef int take_back(Dealer* dealer, Move* move, Cell* watched) except -1 nogil:
    """Take back the last move, and keep `watched` on the same tile."""
    cdef History* history = &dealer.history
    cdef size_t first = history.played[history.count - 1].slides_before, index
    cdef int64_t work = WORK_A_STEP
    for index in reversed(range(first, history.slides.count)):
        watched[0] = before_slide(history.slides.items[index], watched[0])
        work += history.slides.items[index].count
    forget_slides_from(&dealer.origins, &dealer.grid, &history.slides, first)
    move[0] = pop_move(&dealer.grid, history)
    return spend(&dealer.budget, work)


cdef Cell find_twin(Dealer* dealer, Cell tile) noexcept nogil:
    """Another tile of the same kind. Counts are even, so there is one."""
    cdef const Grid* grid = &dealer.grid
    cdef const uint8_t* own = grid.cells + offset_of(grid, tile)
    cdef const uint8_t* twin = NULL
    cdef int* cursor = &dealer.kind_cursors[own[0]]
    while twin == NULL or twin == own:
        twin = <const uint8_t*>memchr(grid.cells + cursor[0], own[0], grid.size - cursor[0])
        cursor[0] = 0 if twin == NULL else twin - grid.cells + 1
    return cell_at(grid, twin - grid.cells)


cdef inline int equals_around(const uint8_t* cell, int width, uint8_t kind) noexcept nogil:
    return (
        ((cell - width)[0] == kind) + ((cell - 1)[0] == kind)
        + (cell[1] == kind) + (cell[width] == kind)
    )


cdef int touching_gained(const Grid* deal, int a, int b) noexcept nogil:
    """How many more pairs would touch, if the unequal tiles at these offsets were swapped."""
    cdef const uint8_t* one = deal.cells + a
    cdef const uint8_t* other = deal.cells + b
    cdef int width = width_of(deal), apart = abs(a - b)
    return (
        equals_around(one, width, other[0]) - equals_around(one, width, one[0])
        + equals_around(other, width, one[0]) - equals_around(other, width, other[0])
        - 2 * (apart == 1 or apart == width)  # each has then counted the other, which moves away
    )


cdef int swap_tiles(Dealer* dealer, Cell a, Cell b) except -1 nogil:
    cdef uint8_t one = kind_at(&dealer.grid, a), other = kind_at(&dealer.grid, b)
    if one == other:
        return 0
    cdef int a_start = start_of(dealer, a), b_start = start_of(dealer, b)
    dealer.extra_touching += touching_gained(&dealer.deal, a_start, b_start)
    dealer.deal.cells[a_start] = dealer.grid.cells[offset_of(&dealer.grid, a)] = other
    dealer.deal.cells[b_start] = dealer.grid.cells[offset_of(&dealer.grid, b)] = one
    return 0


cdef int force_if_joined(Dealer* dealer, Move move) except -1 nogil:
    """If the cells hold two tiles of any kinds that a route joins, play them and say so."""
    cdef const Grid* grid = &dealer.grid
    if not (is_tile(kind_at(grid, move.a)) and is_tile(kind_at(grid, move.b))):
        return False
    if not joined(&dealer.flood, grid, move.a, move.b, &dealer.budget):
        return False
    if not are_equal_tiles(grid, move.a, move.b):
        swap_tiles(dealer, find_twin(dealer, move.a), move.b)
    play_pair(dealer, move)
    return True
