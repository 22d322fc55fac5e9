"""Games in which each legal move is equally likely. They run without the GIL."""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport SIZE_MAX, int64_t, uint64_t
from libc.stdlib cimport free

from ..._board.position cimport Position
from ..._grid.gravity cimport Slides
from ..._grid.grid cimport (
    CELL_VALUES, Grid, Move, cell_at, count_pairs, grid_copy, grid_free, is_tile
)
from ..._grid.history cimport play_move
from ..._paths.flood cimport Flood, flood_free, is_legal, joined
from ..._paths.movelist cimport MoveList, list_moves, movelist_free
from ..._support.budget cimport WORK_A_STEP, Budget, budget_of, spend, work_done
from ..._support.memory cimport allocate_zeros
from ..._support.rng cimport Rng, random_below, seeded
from .deck cimport Card, Deck, Tile, draw_pair, new_game, next_turn

from ..._support.budget import OutOfWork


cdef enum:
    MOST_CARDS = 1 << 23  # 64 MiB; a board with more pairs goes without a deck

cdef struct Player:
    Grid start
    Grid grid
    Deck deck
    Slides slides  # of the last move
    Flood flood
    MoveList moves
    Budget budget
    Rng rng


cdef int guess_move(Player* player, Move* move) except -1 nogil:
    """Try cells at random. This all but always succeeds where the moves are too many to list."""
    cdef Grid* grid = &player.grid
    for _ in range(grid.size):
        move.a = cell_at(grid, random_below(&player.rng, grid.size))
        move.b = cell_at(grid, random_below(&player.rng, grid.size))
        if is_legal(&player.flood, grid, move.a, move.b, &player.budget):
            return True
        spend(&player.budget, WORK_A_STEP // 4)
    return False


cdef inline int choose_move(Player* player, Move* move) except -1 nogil:
    """Draws pairs until that has cost about as much as listing the moves, and then lists them."""
    cdef Grid* grid = &player.grid
    if player.deck.cards != NULL:
        while player.deck.drawn < 2 * grid.tiles:
            if not draw_pair(&player.deck, &player.rng, move):
                return False
            if joined(&player.flood, grid, move.a, move.b, &player.budget):
                return True
            spend(&player.budget, WORK_A_STEP)
    elif guess_move(player, move):
        return True
    player.moves.count = 0
    list_moves(&player.moves, grid, SIZE_MAX, &player.budget)
    if player.moves.count:
        move[0] = player.moves.moves[random_below(&player.rng, player.moves.count)]
    return player.moves.count > 0


cdef int play_game(Player* player) except -1 nogil:
    cdef Grid* grid = &player.grid
    cdef Move move
    grid_copy(grid, &player.start)
    if player.deck.cards != NULL:
        new_game(&player.deck, grid)
    spend(&player.budget, 4 * (grid.size + player.deck.card_count))
    while grid.tiles and choose_move(player, &move):
        player.slides.count = 0
        play_move(grid, move, &player.slides, &player.budget)
        if player.deck.cards != NULL:
            next_turn(&player.deck, grid, move, &player.slides)
        spend(&player.budget, 2 * WORK_A_STEP)
    return 0


@cython.final
cdef class RandomGames:
    """A run of games from one position, and their tally so far. It is for one thread."""

    cdef Player player
    cdef readonly int64_t played, won
    cdef int64_t tiles_left[CELL_VALUES]

    def __cinit__(self, Position board not None, uint64_t seed):
        cdef Grid* start = &self.player.start
        cdef Deck* deck = &self.player.deck
        board.snapshot(start)
        self.player.rng = seeded(seed)
        cdef int64_t pairs = count_pairs(start)
        if pairs <= MOST_CARDS:
            deck.cards = <Card*>allocate_zeros((pairs + 1) * sizeof(Card))
            deck.tiles = <Tile*>allocate_zeros((start.tiles + 1) * sizeof(Tile))
            deck.tile_at = <int*>allocate_zeros(start.size * sizeof(int))

    def __dealloc__(self):
        grid_free(&self.player.start)
        grid_free(&self.player.grid)
        free(self.player.deck.cards)
        free(self.player.deck.tiles)
        free(self.player.deck.tile_at)
        free(self.player.slides.items)
        flood_free(&self.player.flood)
        movelist_free(&self.player.moves)

    def play_until(self, int64_t games, int64_t steps) -> int:
        """Until so many are played in all, or the steps run out. Returns the steps used."""
        cdef Grid* grid = &self.player.grid
        cdef int offset
        self.player.budget = budget_of(INFINITY, steps, NULL)
        try:
            with nogil:
                while self.played < games:
                    play_game(&self.player)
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
