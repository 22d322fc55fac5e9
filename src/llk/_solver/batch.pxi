# Many boards in one job, so that threads need not hand the GIL over for each.
#
# Uses job.pxi, methods.pxi, task.pxi

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport int64_t, uint8_t
from libc.stdlib cimport free
from libc.string cimport memset

from llk._board.position cimport Position
from llk._grid.grid cimport (
    ROWS, WALL, Cell, Grid, grid_copy, grid_free, is_tile, note_occupancy, offset_of, width_of
)
from llk._grid.sequence cimport Sequence
from llk._support.memory cimport allocate_zeros
from llk._support.platform cimport monotonic_seconds

from llk._solver.solution import Solution

cdef extern from "Python.h":
    void PyObject_GC_UnTrack(void* tracked)

cdef object new_tuple = tuple.__new__  # looked up once, for speed


cdef struct Verdict:  # what a batch keeps of each board
    int finding
    int remaining
    int64_t steps
    size_t moves_end  # in `room_for_moves`, where the next board's moves begin


@cython.final
cdef class Batch(Job):
    """A job that goes on from board to board, so that `run` releases the GIL just once.

    It has the `boards` or, with a uint8 `stack`, one board for each grid of kinds in that. Then
    `boards` is one board full of tiles, which supplies the rules. After `start_within` seconds,
    it starts no more.
    """

    cdef Grid* snapshots  # of the boards
    cdef Py_ssize_t snapshot_count
    cdef bytes stack
    cdef const uint8_t* next_kinds  # in the stack, or NULL without one
    cdef Verdict* verdicts
    cdef Py_ssize_t count  # of the boards to solve
    cdef Py_ssize_t solved  # how many of them have a verdict
    cdef double last_start  # in `monotonic_seconds`
    cdef readonly bint is_late  # whether the latest verdict came after that

    def __init__(self, list boards not None, stack=None, double start_within=INFINITY):
        cdef Py_ssize_t tiles = 0, i
        self.snapshots = <Grid*>allocate_zeros(len(boards) * sizeof(Grid))
        self.count = self.snapshot_count = len(boards)
        for i in range(self.count):
            (<Position?>boards[i]).snapshot(&self.snapshots[i])
            tiles += self.snapshots[i].tiles
        if stack is not None:
            if [board.shape for board in boards] != [stack.shape[1:]] or stack.itemsize != 1:
                raise ValueError("a stack holds bytes, and comes with one board of its shape")
            self.stack, self.count, tiles = stack.tobytes(), len(stack), stack.size
            self.next_kinds = self.stack
        if not self.count:
            raise ValueError("a batch needs a board")
        self.verdicts = <Verdict*>allocate_zeros(self.count * sizeof(Verdict))
        make_room_for_moves(self, tiles)
        self.last_start = monotonic_seconds() + start_within
        self.load_board()

    def __dealloc__(self):
        for i in range(self.snapshot_count):
            grid_free(&self.snapshots[i])
        free(self.snapshots)
        free(self.verdicts)

    cdef int take_next_board(self) except -1 nogil:
        cdef size_t moves_end = self.verdicts[self.solved - 1].moves_end if self.solved else 0
        self.verdicts[self.solved] = Verdict(
            self.finding, tiles_left(self), steps_taken(self), moves_end + self.task.best.length
        )
        self.solved += 1
        self.is_late = monotonic_seconds() >= self.last_start
        if self.solved == self.count or self.is_late:
            return False
        self.load_board()
        return True

    cdef int load_board(self) except -1 nogil:
        """Start afresh, with the moves going on where the last board's ended."""
        cdef Sequence moves = self.task.best
        free_job(self)
        memset(&self.task, 0, sizeof(Task))
        memset(&self.searches, 0, sizeof(Searches))
        if self.next_kinds == NULL:
            self.task.start = self.snapshots[self.solved]
            memset(&self.snapshots[self.solved], 0, sizeof(Grid))
        else:
            grid_copy(&self.task.start, self.snapshots)
            self.next_kinds = replace_tiles(&self.task.start, self.next_kinds)
        self.task.best = Sequence(moves.numbers + 4 * moves.length, 0, self.task.start.tiles // 2)
        prepare_job(self, 1)
        return 0

    @property
    def findings(self) -> bytes:
        """A byte for each board that has its verdict."""
        cdef Verdict verdict
        return bytes([verdict.finding for verdict in self.verdicts[:self.solved]])

    def solutions(self, dict statuses_and_reasons not None) -> list:
        """Their moves are parts of one array. Other threads wait meanwhile, so it must be quick."""
        cdef list solutions = []
        cdef size_t moves_start = 0
        cdef Verdict verdict
        for verdict in self.verdicts[:self.solved]:
            status, reason = statuses_and_reasons[verdict.finding]
            moves = self.room_for_moves[moves_start:verdict.moves_end]
            solution = new_tuple(Solution, (status, moves, verdict.remaining, reason))
            solution.steps, moves_start = verdict.steps, verdict.moves_end
            PyObject_GC_UnTrack(<void*>solution)  # it is in no cycle, so spare the collector
            solutions.append(solution)
        return solutions


cdef const uint8_t* replace_tiles(Grid* full, const uint8_t* kinds) noexcept nogil:
    """Give each cell the next of the kinds, and return those that are left."""
    cdef int row, col
    for row in range(1, full.lines[ROWS].count - 1):
        for col in range(1, width_of(full) - 1):
            full.cells[offset_of(full, Cell(row, col))] = kinds[0]
            if not is_tile(kinds[0]):
                note_occupancy(full, Cell(row, col), -1)
            if kinds[0] == WALL:
                note_occupancy(full, Cell(row, col), 0)
            kinds += 1
    return kinds
