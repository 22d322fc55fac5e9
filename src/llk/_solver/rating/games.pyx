"""Games in which each legal move is equally likely. They run without the GIL."""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport SIZE_MAX, int64_t, uint8_t, uint64_t
from libc.stdlib cimport free

from llk._board.position cimport Position
from llk._grid.grid cimport (
    CELL_VALUES, NOTHING_FALLS, Grid, Move, count_pairs, grid_copy, grid_free, holds, is_tile,
    kind_at,
)
from llk._grid.play cimport Slides, play_move
from llk._grid.sequence cimport Sequence, append_move, sequence_in
from llk._paths.flood cimport Flood, flood_free, joined
from llk._paths.movelist cimport MoveList, list_moves, movelist_free
from llk._support.budget cimport WORK_A_STEP, Budget, budget_of, spend, unlimited, work_done
from llk._support.memory cimport allocate_zeros
from llk._support.rng cimport Rng, random_below, seeded

import numpy as np

from llk._support.budget import OutOfWork

include "deck.pxi"
include "pool.pxi"
include "pockets.pxi"


cdef enum:
    MOST_CARDS = 1 << 18  # a larger deck spills from the cache, and a pool is then quicker
    DRAWS_A_TILE = 2  # so many failed draws cost about as much as listing the moves
    WORK_A_DEALT_CARD = 4  # or cell

cdef struct RandomPlayer:
    Grid start
    Grid grid  # the game in play
    bint has_deck  # or else a pool
    Deck deck
    Pool pool
    Slides slides  # of the last move
    Flood flood
    MoveList moves  # for when drawing takes too long
    Budget budget
    Rng rng


cdef inline bint draw_pair(RandomPlayer* player, Move* pair) noexcept nogil:
    """Draw two equal tiles, unless it is clear that no move is left."""
    if player.has_deck:
        return draw_from_deck(&player.deck, &player.rng, pair)
    return draw_from_pool(&player.pool, &player.rng, pair)


cdef inline int choose_move(RandomPlayer* player, Move* move) except -1 nogil:
    """Draw pairs until one is legal. If that takes too long, choose from a list of the moves."""
    cdef Grid* grid = &player.grid
    for _ in range(DRAWS_A_TILE * grid.tiles):
        if not draw_pair(player, move):
            return False
        if joined(&player.flood, grid, move.a, move.b, &player.budget):
            return True
        spend(&player.budget, WORK_A_STEP)
    player.moves.count = 0
    list_moves(&player.moves, grid, SIZE_MAX, &player.budget)
    if player.moves.count:
        move[0] = player.moves.moves[random_below(&player.rng, player.moves.count)]
    return player.moves.count > 0


cdef inline void update_pool(RandomPlayer* player, Move played, uint8_t kind) noexcept nogil:
    leave_pool(&player.pool, &player.grid, played.a, kind)
    leave_pool(&player.pool, &player.grid, played.b, kind)
    if holds(&player.grid, NOTHING_FALLS):
        admit_uncovered(&player.pool, &player.grid, played)
    else:
        follow_slides(&player.pool, &player.grid, played, &player.slides)
    count_pool(&player.pool)


cdef int play_game(RandomPlayer* player, Sequence* line) except -1 nogil:
    """The moves go into the line, unless that is NULL."""
    cdef Grid* grid = &player.grid
    cdef Move move
    cdef uint8_t kind
    grid_copy(grid, &player.start)
    if player.has_deck:
        fill_deck(&player.deck, grid)
        spend(&player.budget, WORK_A_DEALT_CARD * (grid.size + player.deck.card_count))
    else:
        fill_pool(&player.pool, grid, &player.budget)
    while grid.tiles and choose_move(player, &move):
        kind, player.slides.count = kind_at(grid, move.a), 0
        play_move(grid, move, &player.slides, &player.budget)
        if line != NULL:
            append_move(line, move)
        if player.has_deck:
            update_deck(&player.deck, grid, move, &player.slides)
        else:
            update_pool(player, move, kind)
        spend(&player.budget, 2 * WORK_A_STEP)
    return 0


@cython.final
cdef class RandomGames:
    """A run of games from one position, and their tally so far. It is for one thread."""

    cdef RandomPlayer player
    cdef readonly int64_t played, won
    cdef int64_t tiles_left[CELL_VALUES]

    def __cinit__(self, Position board not None, uint64_t seed):
        cdef Grid* start = &self.player.start
        cdef Deck* deck = &self.player.deck
        cdef Pool* pool = &self.player.pool
        board.snapshot(start)
        self.player.rng = seeded(seed)
        cdef int64_t pairs = count_pairs(start)
        self.player.has_deck = pairs <= MOST_CARDS
        if self.player.has_deck:
            deck.cards = <Card*>allocate_zeros((pairs + 1) * sizeof(Card))
            deck.tiles = <DeckTile*>allocate_zeros((start.tiles + 1) * sizeof(DeckTile))
            deck.tile_at = <int*>allocate_zeros(start.size * sizeof(int))
        else:
            pool.members = <PoolMember*>allocate_zeros((start.tiles + 1) * sizeof(PoolMember))
            pool.member_at = <int*>allocate_zeros(start.size * sizeof(int))

    def __dealloc__(self):
        grid_free(&self.player.start)
        grid_free(&self.player.grid)
        free(self.player.deck.cards)
        free(self.player.deck.tiles)
        free(self.player.deck.tile_at)
        free(self.player.pool.members)
        free(self.player.pool.member_at)
        free(self.player.slides.items)
        flood_free(&self.player.flood)
        movelist_free(&self.player.moves)

    def next_moves(self) -> object:
        """Play the next game, and return its moves. It is left out of the tally."""
        moves = np.empty((self.player.start.tiles // 2, 2, 2), np.int32)
        cdef Sequence line = sequence_in(moves)
        self.player.budget = unlimited()
        with nogil:
            play_game(&self.player, &line)
        return moves if line.length == line.capacity else moves[:line.length].copy()

    def play_until(self, int64_t games, int64_t steps) -> int:
        """Play until there are so many games in all or the steps run out; return those used."""
        cdef Grid* grid = &self.player.grid
        cdef int offset
        self.player.budget = budget_of(INFINITY, steps, NULL)
        try:
            with nogil:
                while self.played < games:
                    play_game(&self.player, NULL)
                    self.played += 1
                    self.won += grid.tiles == 0
                    for offset in range(grid.size if grid.tiles else 0):
                        self.tiles_left[grid.cells[offset]] += is_tile(grid.cells[offset])
        except OutOfWork:
            return steps
        return work_done(&self.player.budget) // WORK_A_STEP

    @property
    def left(self) -> list:
        """How many tiles of each kind the games left between them."""
        return self.tiles_left
