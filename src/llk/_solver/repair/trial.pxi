# One line of play, and trials of other endings for it.
#
# A trial keeps as much of the old line as it can, so that one change loses little else.
#
# Uses tracking.pxi, ../orders/ranking.pxi, ../task.pxi, ../tunables.pxi

from libc.string cimport memcmp, memcpy, memset

from llk._grid.grid cimport STACKS_ARE_KEPT, Grid, Move, holds
from llk._grid.play cimport Stack
from llk._grid.sequence cimport append_move, move_in
from llk._pathfind cimport find_move, sweep_reset
from llk._paths.flood cimport joined
from llk._paths.movelist cimport MoveList, QuickList, list_moves, make_quicklist
from llk._paths.sweep cimport Sweep
from llk._support.budget cimport WORK_A_STEP, Budget, spend, unlimited, work_done
from llk._support.memory cimport arena_zeros
from llk._support.rng cimport Rng, random_below, seeded


cdef struct Trials:  # the state of repair
    Task* task
    Rng rng
    bint is_cool  # whether this turn seldom keeps a shorter line, once the end is near
    Couple* line  # the line of play that is being repaired
    int length  # in moves
    int* turn_of  # by name, the index of the move of the line that takes the tile
    TrackedGrid start
    TrackedGrid end  # where the line sticks
    TrackedGrid fork  # where the next trial leaves the line
    int fork_depth  # how many moves of the line lead there

    TrackedGrid trial  # where the trial has got to
    Couple* played  # the trial's moves since the fork
    int played_count
    Couple* wishes  # what it plays as soon as it can
    int wish_count

    QuickList* quick  # or NULL
    const Stack** stack_of  # by name; NULL unless tiles fall, and keep their stacks


cdef inline int play_charged(Trials* trials, TrackedGrid* tracked, Couple couple) except -1 nogil:
    cdef Budget* budget = &trials.task.budget
    cdef bint may_hang = tracked.grid.tiles == trials.start.grid.tiles  # until a move settles it
    if trials.stack_of == NULL or may_hang:
        return play_couple(tracked, couple, &trials.task.history.slides, budget)
    cdef int fallen = take_from_stack(tracked, couple.a, trials.stack_of[couple.a])
    fallen += take_from_stack(tracked, couple.b, trials.stack_of[couple.b])
    return spend(budget, 2 * WORK_A_STEP + fallen)


cdef inline int play_in_trial(Trials* trials, Couple couple) except -1 nogil:
    trials.played[trials.played_count] = couple
    trials.played_count += 1
    return play_charged(trials, &trials.trial, couple)


cdef int trials_init(Trials* trials, Task* task) except -1 nogil:
    """The line starts as `task.best`."""
    cdef const Grid* start = &task.start
    cdef size_t i
    memset(trials, 0, sizeof(Trials))
    trials.task = task
    trials.rng = seeded(work_done(&task.budget))  # so that a fresh start goes another way
    trials.line = <Couple*>arena_zeros(&task.arena, start.tiles // 2, sizeof(Couple))
    trials.played = <Couple*>arena_zeros(&task.arena, start.tiles // 2, sizeof(Couple))
    trials.wishes = <Couple*>arena_zeros(&task.arena, start.tiles + 1, sizeof(Couple))
    trials.turn_of = <int*>arena_zeros(&task.arena, start.size, sizeof(int))
    tracked_init(&trials.start, &task.arena, start, &task.budget)
    tracked_init(&trials.end, &task.arena, start, &task.budget)
    tracked_init(&trials.fork, &task.arena, start, &task.budget)
    tracked_init(&trials.trial, &task.arena, start, &task.budget)
    if start.falls and holds(start, STACKS_ARE_KEPT):
        trials.stack_of = index_stacks(&task.arena, start)
    # A quick list has room for every pair, and a board that can be ranked has few enough.
    if start.falls and can_rank(start) and may_use(task, QUICK_LIST):
        make_quicklist(&trials.quick, &task.arena, start)
    for i in range(task.best.length):
        play_in_trial(trials, couple_of(&trials.trial, move_in(&task.best, i)))
    finish_by_sweep(trials)  # the best line may have been cut short
    return adopt_trial(trials)


cdef int list_legal(Trials* trials, const Grid* grid, size_t limit) except -1 nogil:
    """Replace the task's list of moves with this grid's."""
    trials.task.moves.count = 0
    return list_moves(&trials.task.moves, grid, limit, &trials.task.budget, trials.quick)


cdef int fork_at(Trials* trials, int depth) except -1 nogil:
    while depth < trials.fork_depth and not trials.fork.grid.falls:
        trials.fork_depth -= 1
        put_back(&trials.fork, &trials.start, trials.line[trials.fork_depth].a)
        put_back(&trials.fork, &trials.start, trials.line[trials.fork_depth].b)
        spend(&trials.task.budget, WORK_A_STEP)
    if depth < trials.fork_depth:  # falls cannot be taken back
        tracked_copy(&trials.fork, &trials.start, &trials.task.budget)
        trials.fork_depth = 0
    while trials.fork_depth < depth:
        play_charged(trials, &trials.fork, trials.line[trials.fork_depth])
        trials.fork_depth += 1
    return 0


cdef int grant_legal_wishes(Trials* trials) except -1 nogil:
    """Go through them once, in order. Return how many were played."""
    cdef Task* task = trials.task
    cdef TrackedGrid* trial = &trials.trial
    cdef int before = trials.played_count, waiting = 0, i
    cdef Couple couple
    cdef Move move
    for i in range(trials.wish_count):
        couple = trials.wishes[i]
        spend(&task.budget, WORK_A_STEP)
        if is_there(trial, couple.a) and is_there(trial, couple.b):
            move = move_of_couple(trial, couple)
            if joined(&task.flood, &trial.grid, move.a, move.b, &task.budget):
                play_in_trial(trials, couple)
            else:
                trials.wishes[waiting] = couple
                waiting += 1
    trials.wish_count = waiting
    return trials.played_count - before


cdef int grant_wishes(Trials* trials) except -1 nogil:
    while grant_legal_wishes(trials):
        pass
    return 0


cdef inline void wish_for(Trials* trials, const Couple* couples, int count) noexcept nogil:
    memcpy(trials.wishes + trials.wish_count, couples, count * sizeof(Couple))
    trials.wish_count += count


cdef int finish_by_sweep(Trials* trials) except -1 nogil:
    cdef Task* task = trials.task
    cdef Sweep sweep
    cdef Move move
    cdef int new_moves = 0  # since the wishes were last tried
    sweep_reset(&sweep, &trials.trial.grid)
    while find_move(&sweep, &task.flood, &trials.trial.grid, &task.budget, &move):
        play_in_trial(trials, couple_of(&trials.trial, move))
        new_moves += 1
        if new_moves > trials.wish_count // WISHES_A_MOVE:
            grant_wishes(trials)
            new_moves = 0
    return 0


cdef int finish_at_random(Trials* trials) except -1 nogil:
    """Wish for every legal move in a random order, again and again. Under gravity that wins far
    more often than the sweep's one order, and those that others spoil may yet come back.
    """
    cdef const MoveList* legal = &trials.task.moves
    cdef int most = trials.start.grid.tiles // 2, i, other
    cdef Couple* fresh
    while True:
        list_legal(trials, &trials.trial.grid, most)
        if not legal.count:
            return 0
        trials.wish_count = min(trials.wish_count, most)
        fresh = trials.wishes + trials.wish_count
        for i in range(<int>legal.count):
            other = random_below(&trials.rng, i + 1)
            fresh[i] = fresh[other]
            fresh[other] = couple_of(&trials.trial, legal.moves[i])
        trials.wish_count += legal.count
        grant_legal_wishes(trials)


cdef int run_trial(Trials* trials, const Couple* first, int resume_at) except -1 nogil:
    """Play on from the fork until it is stuck.

    It plays `first`, unless that is NULL; what it can of the line from `resume_at` on; and then any
    other move.
    """
    cdef const Grid* grid = &trials.trial.grid
    trials.played_count = trials.wish_count = 0
    if first != NULL:
        wish_for(trials, first, 1)
    wish_for(trials, trials.line + resume_at, trials.length - resume_at)
    tracked_copy(&trials.trial, &trials.fork, &trials.task.budget)
    grant_wishes(trials)
    if not memcmp(grid.cells, trials.end.grid.cells, grid.size):  # stuck where the line is
        return 0
    if grid.falls and grid.size <= MOST_CELLS_LISTED:
        return finish_at_random(trials)
    return finish_by_sweep(trials)


cdef int adopt_trial(Trials* trials) except -1 nogil:
    """Make the trial the line, and also `task.best` if it is longer than that."""
    cdef Task* task = trials.task
    cdef int i
    memcpy(trials.line + trials.fork_depth, trials.played, trials.played_count * sizeof(Couple))
    trials.length = trials.fork_depth + trials.played_count
    trials.end, trials.trial = trials.trial, trials.end
    for i in range(trials.fork_depth, trials.length):
        trials.turn_of[trials.line[i].a] = trials.turn_of[trials.line[i].b] = i
    if <size_t>trials.length > task.best.length:
        keep_as_best(trials)
    return 0


cdef int keep_as_best(Trials* trials) except -1 nogil:
    """It has a budget of its own, since a limit must not cut the best line short."""
    cdef Task* task = trials.task
    cdef Budget budget = unlimited()
    cdef int i
    tracked_copy(&trials.trial, &trials.start, &task.budget)
    task.best.length = 0
    for i in range(trials.length):
        append_move(&task.best, move_of_couple(&trials.trial, trials.line[i]))
        if trials.trial.grid.falls:
            play_couple(&trials.trial, trials.line[i], &task.history.slides, &budget)
    return spend(&task.budget, trials.length + work_done(&budget))
