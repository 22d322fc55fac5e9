# cython: embedsignature=True, embedsignature.format=clinic
"""The compiled half of `Board`: cells and moves as Python objects, checked on the way in.

A method either holds the GIL throughout or works on a snapshot, and the buffer never moves once
it exists. So threads that share a board cannot corrupt it.
"""

cimport cython
from cpython.buffer cimport PyBUF_FORMAT, PyBUF_WRITABLE
from cpython.long cimport PyLong_AsLongAndOverflow
from cpython.memoryview cimport PyMemoryView_FromObject
from cpython.number cimport PyIndex_Check
from cpython.sequence cimport PySequence_Check
from libc.stdint cimport int32_t, uint8_t
from libc.stdlib cimport free
from libc.string cimport memcmp, memset

from llk._board.faces cimport faces_copy, faces_init, follow_last_move, undo_last_move
from llk._grid.grid cimport (
    ANY_TURNS, CELL_VALUES, COLS, EMPTY, MOST_KINDS, ROWS, WALL, Cell, Grid, Move, are_equal_tiles,
    count_kinds, grid_copy, grid_free, grid_init, is_tile, kind_at, offset_of, width_of,
)
from llk._grid.play cimport (
    history_copy, history_free, move_played, pop_move, push_move, set_gravity
)
from llk._grid.sequence cimport MOVE_BYTES, Sequence, append_move, sequence_in
from llk._pathfind cimport best_route, find_move, sweep_reset, unpadded
from llk._paths.flood cimport flood_free, is_legal
from llk._paths.movelist cimport MoveList, list_moves, movelist_free
from llk._paths.sweep cimport Sweep
from llk._support.budget cimport Budget, spend, unlimited
from llk._support.memory cimport ArrayBytes, bytes_in, duplicate

import numpy as np

from llk._support.arguments import integer
from llk._support.errors import BoardError, IllegalMoveError
from llk._board.traits import grid_rules

include "distinct.pxi"
include "falls.pxi"
include "spelling.pxi"

MAX_SIDE = 16384
MAX_CELLS = 2**26
MAX_KINDS = MOST_KINDS
MAX_LISTED_MOVES = 2**26  # a gibibyte


def check_shape(rows: object, cols: object) -> None:
    if rows < 1 or cols < 1:
        raise BoardError(f"a board needs at least one row and one column, not {rows}x{cols}")
    if rows > MAX_SIDE or cols > MAX_SIDE or rows * cols > MAX_CELLS:
        raise BoardError(
            f"a {rows}x{cols} board is too large: "
            f"the limits are {MAX_SIDE:,} cells a side and {MAX_CELLS:,} in all"
        )


cdef inline bint on_board(const Grid* grid, long row, long col) noexcept nogil:
    return 0 <= row < grid.lines[ROWS].count - 2 and 0 <= col < grid.lines[COLS].count - 2


cdef str off_board(const Grid* grid, row, col):
    rows, cols = grid.lines[ROWS].count - 2, grid.lines[COLS].count - 2
    return f"cell ({row}, {col}) is off the {rows}x{cols} board"


cdef tuple two_integers(cell):
    if PySequence_Check(cell) and not isinstance(cell, (bytes, bytearray)) and len(cell) == 2:
        row, col = cell[0], cell[1]
        if PyIndex_Check(row) and PyIndex_Check(col):
            return row.__index__(), col.__index__()
    raise TypeError(f"a cell is two integers, (row, col), not {cell!r:.60}")


cdef inline Cell read_cell(const Grid* grid, cell) except *:
    cdef int overflow  # which also gives -1, and that is off the board
    cdef tuple pair
    if type(cell) is tuple and len(<tuple>cell) == 2 and (
        type((<tuple>cell)[0]) is int and type((<tuple>cell)[1]) is int
    ):
        pair = <tuple>cell
    else:
        pair = two_integers(cell)
    cdef long row = PyLong_AsLongAndOverflow(pair[0], &overflow)
    cdef long col = PyLong_AsLongAndOverflow(pair[1], &overflow)
    if not on_board(grid, row, col):
        raise IndexError(off_board(grid, pair[0], pair[1]))
    return Cell(row + 1, col + 1)


cdef inline tuple unpadded_pair(Move move):
    return unpadded(move.a), unpadded(move.b)


cdef str why_illegal(const Grid* grid, Move move):
    a, b = unpadded_pair(move)
    cdef Cell cell = move.b if is_tile(kind_at(grid, move.a)) else move.a
    if not is_tile(kind_at(grid, cell)):
        return f"{unpadded(cell)} is {'empty' if kind_at(grid, cell) == EMPTY else 'a wall'}"
    if a == b:
        return f"{a} is given twice; a move needs two tiles"
    if kind_at(grid, move.a) != kind_at(grid, move.b):
        return f"the tiles at {a} and {b} are unequal"
    if grid.max_turns == ANY_TURNS:
        return f"no route joins {a} and {b}"
    turns = "1 turn" if grid.max_turns == 1 else f"{grid.max_turns} turns"
    return f"no route of at most {turns} joins {a} and {b}"


cdef int require_loaded(Position self) except -1:
    if self.grid.block == NULL:
        raise BoardError("the board was never initialised")
    return 0


cdef int require_same_size(Position self, Position other) except -1:
    require_loaded(self)
    if self.grid.size != other.grid.size:
        raise ValueError("the boards differ in size")
    return 0


cdef inline int push_kinds(Position self, Move move, Budget* budget) except -1:
    """Play a legal move on the grid alone, or change nothing.

    A budget lets Ctrl-C in, and other threads, so it is only for a board that none can see.
    """
    cdef Grid* grid = &self.grid
    if not is_legal(&self.flood, grid, move.a, move.b, budget):
        raise IllegalMoveError(why_illegal(grid, move))
    cdef size_t moves_before = self.history.count
    try:
        push_move(grid, &self.history, move, budget)
    except BaseException:
        if self.history.count > moves_before:
            pop_move(grid, &self.history)
        raise
    return 0


cdef int push_checked(Position self, Move move, Budget* budget) except -1:
    push_kinds(self, move, budget)
    if self.faces.cells != NULL:
        follow_last_move(&self.faces, &self.grid, &self.history)
    return 0


cdef inline int next_move(Position self, Move* move) except -1:
    cdef Budget budget = unlimited()
    if self.sweep != NULL:
        return find_move(self.sweep, &self.flood, &self.grid, &budget, move)
    if not self.grid.tiles:
        return False
    # A sweep is ten times the size of a usual board, so only boards in play keep one.
    cdef Sweep first
    sweep_reset(&first, &self.grid)
    if not find_move(&first, &self.flood, &self.grid, &budget, move):
        return False
    if self.sweep == NULL:
        self.sweep = <Sweep*>duplicate(&first, sizeof(Sweep))
    return True


cdef Move take_back(Position self) noexcept:
    if self.faces.cells != NULL:
        undo_last_move(&self.faces, &self.grid, &self.history)
    cdef Move move = pop_move(&self.grid, &self.history)
    if self.sweep != NULL:
        sweep_reset(self.sweep, &self.grid)
    return move


cdef inline uint8_t* faces_of(Position self) noexcept:
    return self.grid.cells if self.faces.cells == NULL else self.faces.cells


cdef list tile_counts(Grid grid, uint8_t* cells):
    cdef int counts[CELL_VALUES]
    grid.cells = cells
    count_kinds(&grid, counts)
    counts[EMPTY] = counts[WALL] = 0
    return counts


cdef object as_array(const Move* moves, size_t count):
    array = np.empty((count, 2, 2), np.int32)
    cdef Sequence sequence = sequence_in(array)
    while sequence.length < count:
        append_move(&sequence, moves[sequence.length])
    return array


cdef const uint8_t* cells_in(object array, size_t count) except NULL:
    cdef ArrayBytes cells = bytes_in(array)
    if cells.count != count:
        raise BoardError("cells are one byte each")
    return cells.first


@cython.final
@cython.internal
cdef class Lender:
    """Exports a position's buffer. If the position did, `np.array(board)` would get the ring."""

    cdef Position owner
    cdef uint8_t* cells
    cdef Py_ssize_t shape[2]
    cdef Py_ssize_t strides[2]

    def __getbuffer__(self, Py_buffer* view, int flags):
        cdef const Grid* grid = &self.owner.grid
        if flags & PyBUF_WRITABLE or self.cells == NULL:
            raise BufferError("a board's cells are read-only")
        self.shape[0], self.shape[1] = grid.lines[ROWS].count, grid.lines[COLS].count
        self.strides[0], self.strides[1] = self.shape[1], 1
        view.obj, view.buf, view.len, view.readonly = self, self.cells, grid.size, True
        view.ndim, view.shape, view.strides = 2, self.shape, self.strides
        view.itemsize, view.suboffsets, view.internal = 1, NULL, NULL
        view.format = <char*>b"B" if flags & PyBUF_FORMAT else NULL


cdef class Position:
    """A grid of kinds with its rules and its history."""

    def __dealloc__(self):
        grid_free(&self.grid)
        history_free(&self.history)
        flood_free(&self.flood)
        free(self.sweep)
        free(self.faces.cells)

    cdef int snapshot(self, Grid* target) except -1:
        require_loaded(self)
        return grid_copy(target, &self.grid)

    cdef int adopt(self, Grid* grid) except -1:
        """Take over the grid, which is left owning nothing."""
        if self.grid.block != NULL:
            raise BoardError("a board can be initialised only once")
        self.grid = grid[0]
        memset(grid, 0, sizeof(Grid))
        return 0

    def _load(self, kinds: object, rules: object, faces: object) -> None:
        """Start from unpadded, contiguous uint8 arrays. `faces` is None without groups."""
        cdef Grid grid
        check_shape(*kinds.shape)
        cdef int rows = kinds.shape[0], cols = kinds.shape[1]
        cdef int turns = ANY_TURNS if rules.max_turns is None else min(rules.max_turns, ANY_TURNS)
        traits, pulls = grid_rules(rules, (rows, cols))
        memset(&grid, 0, sizeof(Grid))
        try:
            grid_init(&grid, cells_in(kinds, rows * cols), rows, cols, rules.outside, turns, traits)
            set_gravity(&grid, pulls)
            self.adopt(&grid)
            if faces is not None:
                faces_init(&self.faces, &self.grid, cells_in(faces, rows * cols))
        finally:
            grid_free(&grid)

    def _load_copy(self, Position source not None, bint history) -> None:
        """Start from the source's position, with its history or without."""
        cdef Grid grid
        memset(&grid, 0, sizeof(Grid))
        try:
            source.snapshot(&grid)
            self.adopt(&grid)
            faces_copy(&self.faces, &source.faces)
            if history:
                history_copy(&self.history, &source.history)
        finally:
            grid_free(&grid)

    def _buffer(self, bint faces) -> memoryview:
        """A live, read-only view of the padded faces, or kinds."""
        require_loaded(self)
        cdef Lender lender = Lender()
        lender.owner, lender.cells = self, faces_of(self) if faces else self.grid.cells
        return PyMemoryView_FromObject(lender)

    @property
    def shape(self) -> tuple[int, int]:
        """The size as (rows, cols), without the ring."""
        return self.grid.lines[ROWS].count - 2, self.grid.lines[COLS].count - 2

    @property
    def remaining(self) -> int:
        """The number of tiles that are left."""
        return self.grid.tiles

    def _progress(self) -> tuple:
        """How many moves have been played, and what `pop` would return or else None."""
        cdef size_t count = self.history.count
        return count, unpadded_pair(move_played(&self.history, count - 1)) if count else None

    def can_link(self, a: object, b: object) -> bool:
        """Tell whether the cells hold two equal tiles that a route joins."""
        cdef Cell start = read_cell(&self.grid, a), end = read_cell(&self.grid, b)
        return <bint>is_legal(&self.flood, &self.grid, start, end)

    def route(self, a: object, b: object) -> tuple | None:
        """Return `a`, the corners and `b` of the route with fewest turns, then steps; or None."""
        cdef Cell start = read_cell(&self.grid, a), end = read_cell(&self.grid, b)
        if not are_equal_tiles(&self.grid, start, end):
            return None
        return best_route(&self.flood, &self.grid, start, end)

    def has_move(self) -> bool:
        """Tell whether any pair can be removed."""
        cdef Move move
        return <bint>next_move(self, &move)

    def find_move(self) -> tuple | None:
        """Return some legal pair, or None. The search resumes where it last succeeded."""
        cdef Move move
        return unpadded_pair(move) if next_move(self, &move) else None

    def moves(self, limit: object = None) -> object:
        """List each legal pair once, or the first `limit`, as an int32 (n, 2, 2) array."""
        cdef size_t most = MAX_LISTED_MOVES + 1
        cdef Budget budget = unlimited()
        cdef MoveList found
        cdef Grid grid
        if limit is not None:
            most = min(most, integer("limit", limit, least=0))
        memset(&found, 0, sizeof(MoveList))
        memset(&grid, 0, sizeof(Grid))
        try:
            self.snapshot(&grid)
            list_moves(&found, &grid, most, &budget)
            if found.count > MAX_LISTED_MOVES:
                raise BoardError(f"there are over {MAX_LISTED_MOVES:,} moves: give a lower limit")
            return as_array(found.moves, found.count)
        finally:
            movelist_free(&found)
            grid_free(&grid)

    def push(self, a: object, b: object) -> None:
        """Remove a pair and let the board settle, or raise IllegalMoveError and say why not."""
        push_checked(self, Move(read_cell(&self.grid, a), read_cell(&self.grid, b)), NULL)

    def pop(self) -> tuple:
        """Take back the last move, gravity included, and return its pair of cells."""
        if not self.history.count:
            raise IndexError("there is no move to take back")
        return unpadded_pair(take_back(self))

    def falls(self, a: object, b: object) -> object:
        """List from and to for each tile that `push(a, b)` would move, as an (n, 2, 2) array."""
        cdef Move move = Move(read_cell(&self.grid, a), read_cell(&self.grid, b))
        cdef size_t first_slide = self.history.slides.count
        cdef Ways ways = Ways(NULL, 0, 0)
        push_kinds(self, move, NULL)
        try:
            try:  # no Python code may run until the move is taken back
                trace_ways(&ways, &self.grid, &self.history.slides, first_slide)
            finally:
                pop_move(&self.grid, &self.history)
            return as_array(ways.items, ways.count)
        finally:
            free(ways.items)

    def _push_all(self, moves: object) -> None:
        """Push the moves in a contiguous int32 array. An error names the move."""
        cdef ArrayBytes numbers = bytes_in(moves)
        cdef Budget budget = unlimited()
        cdef size_t index = 0
        cdef const int32_t* n
        cdef Move move
        try:
            for index in range(numbers.count // MOVE_BYTES):
                n = <const int32_t*>numbers.first + 4 * index
                if not on_board(&self.grid, n[0], n[1]):
                    raise IndexError(off_board(&self.grid, n[0], n[1]))
                if not on_board(&self.grid, n[2], n[3]):
                    raise IndexError(off_board(&self.grid, n[2], n[3]))
                move = Move(Cell(n[0] + 1, n[1] + 1), Cell(n[2] + 1, n[3] + 1))
                push_checked(self, move, &budget)
                spend(&budget, width_of(&self.grid))
        except (IllegalMoveError, IndexError) as error:
            raise type(error)(f"move {index}: {error}") from None

    def _pop_all(self) -> object:
        """Take back every move, and return them in the order played."""
        moves = np.empty((self.history.count, 2, 2), np.int32)
        cdef Sequence sequence = sequence_in(moves)
        while sequence.length < sequence.capacity and self.history.count:
            append_move(&sequence, take_back(self))
        return moves[::-1]

    def _cell(self, cell: object) -> tuple:
        """The cell as a tuple of two ints, once it is known to be on the board."""
        return unpadded(read_cell(&self.grid, cell))

    def _face_at(self, cell: object) -> int:
        cdef int offset = offset_of(&self.grid, read_cell(&self.grid, cell))
        return faces_of(self)[offset]

    def _has_faces_of(self, Position other not None) -> bool:
        """Tell whether the two buffers of faces are the same, byte for byte."""
        require_same_size(self, other)
        return not memcmp(faces_of(self), faces_of(other), self.grid.size)

    def _faces_paired_with(self, Position other not None) -> list | None:
        """Pair each tile's face with the one in the same cells of the other, if one always is."""
        cdef const uint8_t* ours = faces_of(self)
        cdef const uint8_t* theirs = faces_of(other)
        cdef int partner[CELL_VALUES]  # by our face, or -1
        cdef int offset, face
        require_same_size(self, other)
        memset(partner, -1, sizeof(partner))
        partner[<int>EMPTY], partner[<int>WALL] = EMPTY, WALL
        for offset in range(self.grid.size):
            if partner[ours[offset]] != theirs[offset]:
                if partner[ours[offset]] >= 0 or not is_tile(theirs[offset]):
                    return None
                partner[ours[offset]] = theirs[offset]
        return [(face, partner[face]) for face in range(1, WALL) if partner[face] >= 0]

    def _kind_counts(self) -> list:
        return tile_counts(self.grid, self.grid.cells)

    def _face_counts(self) -> list:
        return tile_counts(self.grid, faces_of(self))
