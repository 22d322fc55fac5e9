# A deck of pairs of equal tiles that holds every legal move once, among other pairs.
#
# So the first legal pair in a shuffle of it is any legal move equally often, and usually comes
# within a few cards. A tile joins when it could first be part of a move. The pool could
# serve every board, but on the usual sizes its games take over three times as long.

from libc.stdint cimport uint8_t
from libc.string cimport memset

from llk._grid.grid cimport (
    NOTHING_FALLS, ROWS, WALL, Cell, Grid, Move, holds, is_tile, kind_at, offset_of, width_of
)
from llk._grid.play cimport Slides, way_in
from llk._paths.exposed cimport is_candidate
from llk._support.rng cimport Rng, random_below


cdef struct DeckTile:  # They are numbered from 1 as they join, and 0 is no tile.
    Cell cell
    int previous  # of its kind
    bint gone

cdef struct Card:  # a pair of equal tiles
    int a  # both are tiles' numbers
    int b

cdef struct Deck:
    Card* cards
    int card_count
    int drawn  # how many cards this turn has drawn; they come first
    DeckTile* tiles  # by number
    int tile_count
    int* tile_at  # by offset, a tile's number
    int latest[WALL]  # by kind, the last tile to join


cdef inline void add_to_deck(Deck* deck, const Grid* grid, Cell cell) noexcept nogil:
    """Add the cards of the tile in this cell, unless it has none or they are in already."""
    cdef uint8_t kind = kind_at(grid, cell)
    if not is_tile(kind) & (deck.tile_at[offset_of(grid, cell)] == 0):
        return
    cdef int tile = deck.tile_count + 1, other = deck.latest[kind]
    deck.tiles[tile] = DeckTile(cell, other, False)
    deck.tile_count = deck.latest[kind] = deck.tile_at[offset_of(grid, cell)] = tile
    while other:
        deck.cards[deck.card_count] = Card(other, tile)
        deck.card_count += not deck.tiles[other].gone
        other = deck.tiles[other].previous


cdef inline void fill_deck(Deck* deck, const Grid* grid) noexcept nogil:
    cdef int width = width_of(grid), row, col
    cdef bint may_move = not holds(grid, NOTHING_FALLS)  # and so any tile may be uncovered
    deck.card_count = deck.drawn = deck.tile_count = 0
    memset(deck.latest, 0, sizeof(deck.latest))
    memset(deck.tile_at, 0, grid.size * sizeof(int))
    for row in range(1, grid.lines[ROWS].count - 1):
        for col in range(1, width - 1):
            if may_move or is_candidate(grid.cells + row * width + col, width):
                add_to_deck(deck, grid, Cell(row, col))


cdef inline bint draw_from_deck(Deck* deck, Rng* rng, Move* pair) noexcept nogil:
    """A random pair not yet drawn this turn, if any is left. Cards of gone tiles drop out here."""
    cdef int index
    cdef Card card
    while deck.drawn < deck.card_count:
        index = deck.drawn + random_below(rng, deck.card_count - deck.drawn)
        card = deck.cards[index]
        if deck.tiles[card.a].gone | deck.tiles[card.b].gone:
            deck.card_count -= 1
            deck.cards[index] = deck.cards[deck.card_count]
            continue
        deck.cards[index], deck.cards[deck.drawn] = deck.cards[deck.drawn], card
        deck.drawn += 1
        pair[0] = Move(deck.tiles[card.a].cell, deck.tiles[card.b].cell)
        return True
    return False


cdef inline void add_neighbours_to_deck(Deck* deck, const Grid* grid, Cell cell) noexcept nogil:
    add_to_deck(deck, grid, Cell(cell.row - 1, cell.col))
    add_to_deck(deck, grid, Cell(cell.row, cell.col - 1))
    add_to_deck(deck, grid, Cell(cell.row, cell.col + 1))
    add_to_deck(deck, grid, Cell(cell.row + 1, cell.col))


cdef inline void update_deck(
    Deck* deck, const Grid* grid, Move played, const Slides* slides
) noexcept nogil:
    cdef size_t index
    cdef int place, tile
    cdef Move way
    deck.drawn = 0
    deck.tiles[deck.tile_at[offset_of(grid, played.a)]].gone = True
    deck.tiles[deck.tile_at[offset_of(grid, played.b)]].gone = True
    if holds(grid, NOTHING_FALLS):
        add_neighbours_to_deck(deck, grid, played.a)
        add_neighbours_to_deck(deck, grid, played.b)
    for index in range(slides.count):
        for place in range(slides.items[index].count):
            way = way_in(slides.items[index], place)
            tile = deck.tile_at[offset_of(grid, way.a)]
            deck.tile_at[offset_of(grid, way.b)], deck.tiles[tile].cell = tile, way.b
