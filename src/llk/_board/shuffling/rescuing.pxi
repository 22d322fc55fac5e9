# Forcing every move, a row or a column at a time.
#
# Among walls, greedy play leaves stray tiles that reach no other. This order keeps the tiles in one
# mass. So few are stranded, and the moves that stranded one are recent and cheap to change.
#
# Uses dealer.pxi, forcing.pxi

from libc.stdint cimport int64_t

from llk._grid.grid cimport Cell, Grid, Lines, Move, cell_at, is_tile, kind_at
from llk._paths.flood cimport joined
from llk._support.budget cimport work_done
from llk._support.memory cimport make_room
from llk._support.rng cimport random_below


cdef enum:
    LINES_TO_RETHINK = 4  # at most, unless a stranded tile needs more


cdef int take_back_to_a_partner(Dealer* dealer, Move* pair, int axis) except -1 nogil:
    """Take back some lines' worth of moves, and more until one took a tile that `pair.a` reaches.

    Return its place among the undone moves, from 1, with `pair` as it then stood; or else 0.
    """
    cdef const Grid* grid = &dealer.grid
    cdef size_t least = random_below(&dealer.rng, LINES_TO_RETHINK * grid.lines[axis].length // 2)
    cdef int place = 0
    cdef Cell tile = pair.a
    cdef Move move
    while dealer.history.count > dealer.fixed_moves and (dealer.undone_count < least or not place):
        take_back(dealer, &move, &tile)
        make_room(&dealer.undone, dealer.undone_count, &dealer.undone_capacity, sizeof(Move))
        dealer.undone[dealer.undone_count] = move
        dealer.undone_count += 1
        if random_below(&dealer.rng, 2):
            move.a, move.b = move.b, move.a
        if joined(&dealer.flood, grid, tile, move.a, &dealer.budget):
            place, pair[0] = dealer.undone_count, Move(tile, move.a)
        elif joined(&dealer.flood, grid, tile, move.b, &dealer.budget):
            place, pair[0] = dealer.undone_count, Move(tile, move.b)
    return place


cdef int rescue(Dealer* dealer, Cell stranded, int axis) except -1 nogil:
    """Change an earlier move that took a tile within its reach, and say whether there was one.

    The later moves are played again where they can be, so other tiles may be left over.
    """
    cdef const Grid* grid = &dealer.grid
    cdef Move pair = Move(stranded, stranded)
    cdef size_t changed = take_back_to_a_partner(dealer, &pair, axis)
    cdef Choice choice
    cdef bint is_any_partner
    while dealer.undone_count:
        if dealer.undone_count == changed and is_tile(kind_at(grid, pair.b)):
            # Two dead ends may share one neighbour, which then has to make way for them.
            choose_partner(dealer, pair.b, &choice)
            is_any_partner = choice.merit != UNREACHED and random_below(&dealer.rng, 2)
            force_if_joined(dealer, choice.move if is_any_partner else pair)
        dealer.undone_count -= 1
        force_if_joined(dealer, dealer.undone[dealer.undone_count])
    return changed > 0


cdef void go_to_first_line_with_tiles(Dealer* dealer, int axis) noexcept nogil:
    cdef const Lines* lines = &dealer.grid.lines[axis]
    cdef int line = 0
    while dealer.grid.tiles and not lines.tiles[line]:
        line += 1
    dealer.cursor = line * lines.line_stride


cdef int force_the_rest(Dealer* dealer, int axis, int64_t rescue_work) except -1 nogil:
    """Say whether it cleared the board."""
    cdef const Grid* grid = &dealer.grid
    cdef int64_t work_before
    cdef Choice choice
    cdef int passed = 0
    cdef bint has_moved
    dealer.cursor = 0
    while passed < grid.size and grid.tiles:
        if has_moved := choose_at_cursor(dealer, SHOWS, &choice):
            force(dealer, &choice)
            if dealer.history.count == 1:  # tiles that were in mid-air may now be behind the cursor
                go_to_first_line_with_tiles(dealer, axis)
        elif is_tile(grid.cells[dealer.cursor]) and rescue_work > 0:
            work_before = work_done(&dealer.budget)
            if has_moved := rescue(dealer, cell_at(grid, dealer.cursor), axis):
                go_to_first_line_with_tiles(dealer, axis)
            rescue_work -= work_done(&dealer.budget) - work_before
        if has_moved:
            passed = 0
        else:
            advance_cursor(dealer, axis)
            passed += 1
    return grid.tiles == 0
