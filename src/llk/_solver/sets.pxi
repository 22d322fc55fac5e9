# The diagram's turns: by itself, or on a thread of its own beside the best-first search.
#
# Uses task.pxi, team.pxi, tunables.pxi, orders/best_first.pxi

from libc.stdint cimport INT64_MAX, int64_t

from llk._grid.grid cimport Grid
from llk._grid.sequence cimport Sequence, move_in, write_move
from llk._solver.diagram.search cimport (
    GROWING, HOLDS_A_WIN, TOO_LARGE, Diagram, deepest_line, free_diagram, grow_diagram, new_diagram
)
from llk._support.budget cimport WORK_A_STEP, work_done
from llk._support.memory cimport SEARCH_MEMORY_CAP


cdef struct SetSearch:  # All zeros is one that has not begun.
    Diagram* diagram
    int progress  # as its last turn left it

cdef struct SideBySide:  # one round of both searches
    SetSearch* sets
    BestFirst* best_first


cdef int begin_sets(
    SetSearch* search, Task* task, const Grid* start, bint is_a_part
) except -1 nogil:
    """The diagram outlives the restarts of the other searches, so it has memory of its own."""
    cdef size_t memory = (SEARCH_MEMORY_CAP - task.set_aside) // 100 * DIAGRAM_MEMORY_PERCENT
    if search.diagram == NULL:
        reserve_memory(task, memory)
        search.diagram = new_diagram(start, is_a_part, memory)
    return 0


cdef void set_search_free(SetSearch* search) noexcept nogil:
    free_diagram(search.diagram)
    search.diagram = NULL


cdef int end_turn_of_sets(SetSearch* search, Task* task, BestFirst* best_first) except -1 nogil:
    """Hand on the diagram's deepest line. `best_first` is NULL unless that search is under way."""
    cdef size_t turn
    if search.progress == TOO_LARGE:
        set_search_free(search)
        reserve_memory(task, 0)
        return PAUSED
    if search.progress == GROWING and not is_hard(task):
        return PAUSED
    cdef const Sequence* line = deepest_line(search.diagram, &task.budget)
    if line.length > task.best.length:
        for turn in range(line.length):
            write_move(&task.best, turn, move_in(line, turn))
        task.best.length = line.length
    if search.progress != GROWING:
        return CLEARED if search.progress == HOLDS_A_WIN else IMPOSSIBLE
    if best_first != NULL and may_use(task, HANDOVER):
        adopt_line(best_first, line)
    return PAUSED


cdef int search_sets(SetSearch* search, Task* task, BestFirst* best_first) except -1 nogil:
    cdef int64_t work = task.pause_at - work_done(&task.budget)
    begin_sets(search, task, &task.start, False)
    search.progress = grow_diagram(search.diagram, &task.budget, work)
    return end_turn_of_sets(search, task, best_first)


cdef int finish_sets(
    SetSearch* search, Task* task, const Grid* start, bint is_a_part
) except -1 nogil:
    if is_a_part:  # the whole board's diagram is of no use to it
        set_search_free(search)
        search.progress = GROWING
    if search.progress == GROWING:
        begin_sets(search, task, start, is_a_part)
        search.progress = grow_diagram(search.diagram, &task.budget, INT64_MAX // 2)
    return 0


cdef int search_a_side(void* context, Worker* worker) except -1 nogil:
    """The diagram stays on the calling thread, and each other worker takes a block of levels."""
    cdef SideBySide* both = <SideBySide*>context
    cdef Worker in_best_first = Worker(worker.number - 1, worker.budget, worker.moves)
    if worker.number > 0:
        return search_block(both.best_first, &in_best_first)
    both.sets.progress = grow_diagram(both.sets.diagram, worker.budget, both.best_first.round_work)
    return 0


cdef int search_side_by_side(SetSearch* sets, BestFirst* best_first) except -1 nogil:
    """The diagram takes up its last step again in each round, so the rounds grow as it does."""
    cdef Task* task = best_first.task
    cdef SideBySide both = SideBySide(sets, best_first)
    cdef int outcome = PAUSED, blocks
    while outcome == PAUSED and sets.progress == GROWING and not should_pause(task):
        blocks = plan_round(best_first, task.workers - 1)
        best_first.round_work = max(
            <int64_t>ROUND_STEPS * WORK_A_STEP,
            work_done(&task.budget) // (ROUNDS_A_DOUBLING * task.workers),
        )
        share_out(task, 1 + blocks, search_a_side, &both)
        outcome = end_round(best_first)
        if outcome == PAUSED:
            outcome = end_turn_of_sets(sets, task, best_first)
    return outcome
