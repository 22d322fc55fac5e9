# Pairing cells by a matching, for layouts on which play strands tiles.
#
# Two tiles that touch, a domino, are a move under any rules and at any time. So a stranded tile
# can take a neighbour for its partner, whose old partner takes another neighbour, and so on until
# the chain ends at a second stranded tile. If dominoes can cover the tiles, such a chain exists.
# It is an augmenting path on the chessboard colouring, where a domino has a cell of each colour.
#
# Uses dealer.pxi

from libc.stdlib cimport free

from llk._grid.grid cimport (
    SIDES, Cell, Grid, Move, cell_at, is_tile, offset_of, steps_between, width_of
)
from llk._grid.play cimport History, history_free, move_played, pull_at
from llk._paths.exposed cimport neighbour
from llk._support.budget cimport WORK_A_STEP, spend
from llk._support.memory cimport allocate_zeros, make_room
from llk._support.rng cimport random_below


cdef struct Matching:  # Scratch space. All zeros is an unused one.
    int* partner  # by offset, or 0
    int* wanted_by  # by offset: the neighbour from which a search came to this tile, or 0
    int* queue  # of offsets
    size_t queued  # how many it holds
    size_t queue_capacity
    History old_line  # the moves that stranded tiles, while they are played again

cdef enum:
    MOST_SETTLINGS = 4  # of a board whose tiles start in mid-air


cdef inline int offset_beside(const Grid* grid, int offset, int side) noexcept nogil:
    cdef Cell step = neighbour(Cell(0, 0), side)
    return offset + step.row * width_of(grid) + step.col


cdef inline int distance(const Grid* grid, int a, int b) noexcept nogil:
    return steps_between(cell_at(grid, a), cell_at(grid, b))


cdef inline Move matched_move(const Matching* matching, const Grid* grid, int tile) noexcept nogil:
    return Move(cell_at(grid, tile), cell_at(grid, matching.partner[tile]))


cdef inline int queue_tile(Matching* matching, int tile) except -1 nogil:
    make_room(&matching.queue, matching.queued, &matching.queue_capacity, sizeof(int))
    matching.queue[matching.queued] = tile
    matching.queued += 1
    return 0


cdef int unmatch_all(Matching* matching, const Grid* grid) except -1 nogil:
    free(matching.partner)
    matching.partner = NULL
    matching.partner = <int*>allocate_zeros(2 * sizeof(int) * grid.size)
    matching.wanted_by = matching.partner + grid.size
    return 0


cdef void shift_chain(Matching* matching, int tile, int partner) noexcept nogil:
    """Give the tile that the search has come to this partner, and so on back to its start."""
    cdef int left_behind
    while tile:
        left_behind = matching.partner[tile]
        matching.partner[tile], matching.partner[partner] = partner, tile
        tile, partner = matching.wanted_by[left_behind], left_behind


cdef int find_partner(Dealer* dealer, Matching* matching, int start) except -1 nogil:
    """Search breadth first for a chain. Returns a tile that it left without a partner, or 0.

    It stays on one colour, so it ends at a pair of like colours by parting it.
    After a search in vain the marks stay, for no later chain can pass that way either.
    """
    cdef const Grid* grid = &dealer.grid
    cdef int first_side = random_below(&dealer.rng, SIDES), side, tile, wanted, rival
    cdef size_t done = 0
    matching.queued = 0
    queue_tile(matching, start)
    while done < matching.queued:
        tile, done = matching.queue[done], done + 1
        spend(&dealer.budget, WORK_A_STEP)
        for side in range(first_side, first_side + SIDES):
            wanted = offset_beside(grid, tile, side % SIDES)
            if not is_tile(grid.cells[wanted]) or wanted == start:
                continue
            rival = matching.partner[wanted]
            if not rival or distance(grid, wanted, rival) % 2 == 0:
                matching.partner[rival] = 0
                end_search(matching, tile, wanted)
                return rival
            if not (matching.wanted_by[wanted] or matching.wanted_by[rival]):
                matching.wanted_by[wanted] = tile
                queue_tile(matching, rival)
    return 0


cdef void end_search(Matching* matching, int tile, int partner) noexcept nogil:
    cdef size_t i
    for i in range(1, matching.queued):  # the queue now lists the marks to wipe
        matching.queue[i] = matching.partner[matching.queue[i]]
    shift_chain(matching, tile, partner)
    for i in range(1, matching.queued):
        matching.wanted_by[matching.queue[i]] = 0


cdef int match_the_rest(Dealer* dealer, Matching* matching) except -1 nogil:
    cdef int offset, tile
    for offset in range(dealer.grid.size):
        spend(&dealer.budget, 1)
        if is_tile(dealer.grid.cells[offset]) and not matching.partner[offset]:
            tile = offset
            while tile:
                tile = find_partner(dealer, matching, tile)
    return 0


cdef int replay_rematched(Dealer* dealer, Matching* matching) except -1 nogil:
    """Without gravity: take back a line that stranded tiles, and play again with them matched."""
    cdef const Grid* grid = &dealer.grid
    cdef Move move
    cdef size_t i
    cdef int a, b
    unmatch_all(matching, grid)
    matching.old_line, dealer.history = dealer.history, matching.old_line
    rewind(dealer)
    for i in range(matching.old_line.count):
        move = move_played(&matching.old_line, i)
        a, b = offset_of(grid, move.a), offset_of(grid, move.b)
        matching.partner[a], matching.partner[b] = b, a
    match_the_rest(dealer, matching)

    # The dominoes go first, so their cells are empty by the time that the old routes need them.
    for a in range(grid.size):
        spend(&dealer.budget, 1)
        if matching.partner[a] > a and distance(grid, a, matching.partner[a]) == 1:
            force_if_joined(dealer, matched_move(matching, grid, a))
    for i in range(matching.old_line.count):
        move = move_played(&matching.old_line, i)
        if matching.partner[offset_of(grid, move.a)] == offset_of(grid, move.b):
            force_if_joined(dealer, move)
    return 0


cdef bint holds_up_another(const Matching* matching, const Grid* grid, int tile) noexcept nogil:
    cdef int side, axis, other, towards
    for side in range(SIDES):
        other, axis, towards = offset_beside(grid, tile, side), 1 - side % 2, 1 if side < 2 else -1
        if is_tile(grid.cells[other]) and other != matching.partner[tile]:
            if pull_at(grid, axis, cell_at(grid, other)) == towards:
                if pull_at(grid, axis, cell_at(grid, tile)) == towards:
                    return True
    return False


cdef int play_from_the_top(Dealer* dealer, Matching* matching) except -1 nogil:
    """Play each domino once nothing rests on it. Returns False if tiles fell all the same."""
    cdef const Grid* grid = &dealer.grid
    cdef size_t slides = dealer.history.slides.count
    cdef int offset, tile, partner, side
    for offset in range(grid.size):
        matching.queued = 0
        queue_tile(matching, offset)
        while matching.queued:
            matching.queued -= 1
            tile = matching.queue[matching.queued]
            partner = matching.partner[tile]
            spend(&dealer.budget, 1)
            if not partner or not is_tile(grid.cells[tile]):
                continue
            if holds_up_another(matching, grid, tile) or holds_up_another(matching, grid, partner):
                continue
            force_if_joined(dealer, matched_move(matching, grid, tile))
            if dealer.history.slides.count != slides:
                return False
            for side in range(SIDES):
                queue_tile(matching, offset_beside(grid, tile, side))
                queue_tile(matching, offset_beside(grid, partner, side))
    return True


cdef int play_as_dominoes(Dealer* dealer, Matching* matching) except -1 nogil:
    """Under gravity: match all the tiles, and play the dominoes so that none has to fall."""
    for _ in range(MOST_SETTLINGS):
        unmatch_all(matching, &dealer.grid)
        match_the_rest(dealer, matching)
        if play_from_the_top(dealer, matching):
            break
    return 0


cdef void matching_free(Matching* matching) noexcept nogil:
    free(matching.partner)
    free(matching.queue)
    history_free(&matching.old_line)
