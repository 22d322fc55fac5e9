"""Simulated annealing: change one move of a line, and keep the result unless it is much shorter."""

from libc.stdint cimport SIZE_MAX, uint8_t
from libc.string cimport memchr

from ..._grid.grid cimport ROWS, cell_at, is_tile, width_of
from ..._paths.flood cimport joined
from ..._support.budget cimport WORK_A_STEP, spend
from ..._support.rng cimport Rng, random_below
from ..task cimport CLEARED, PAUSED, may_use, should_pause
from ..tunables cimport (
    DRAWS, FORKS_A_PASS, LATE_PARTNER_ODDS, LOSS_ODDS, PATIENCE, SHAKE_TRIALS, SHAKES
)
from .layout cimport Couple, couple_of, is_there
from .trial cimport Legal, adopt_trial, fork_at, list_legal, run_trial, trials_init


cdef int annealing_init(Annealing* annealing, Task* task, const Grid* start) except -1 nogil:
    annealing.record = annealing.since_record = annealing.shakes_left = 0
    return trials_init(&annealing.trials, task, start)


cdef bint accepts(Annealing* annealing, int loss) noexcept nogil:
    if annealing.shakes_left:
        annealing.shakes_left -= 1
        annealing.record = 0
        return True
    while loss > 0 and random_below(&annealing.trials.rng, 100) < LOSS_ODDS:
        loss -= 1
    return loss <= 0


cdef int try_change(Annealing* annealing, const Couple* first, int resume_at) except -1 nogil:
    cdef Trials* trials = &annealing.trials
    run_trial(trials, first, resume_at)
    cdef int loss = trials.length - trials.fork_depth - trials.played_count
    if loss < trials.length and accepts(annealing, loss):
        adopt_trial(trials)
    annealing.since_record += 1
    if trials.length > annealing.record:
        annealing.record, annealing.since_record = trials.length, 0
    elif annealing.since_record > <int64_t>PATIENCE * trials.length:
        annealing.shakes_left = SHAKE_TRIALS if may_use(trials.task, SHAKES) else 0
        annealing.since_record = 0
    return 0


cdef inline bint is_in_line(const Trials* trials, Couple couple) noexcept nogil:
    if is_there(&trials.end, couple.a) or is_there(&trials.end, couple.b):
        return False
    return trials.turn_of[couple.a] == trials.turn_of[couple.b]


cdef int change_order(Annealing* annealing) except -1 nogil:
    """With gravity: put off a move of the line, or slip in any legal one before it."""
    cdef Trials* trials = &annealing.trials
    cdef Legal legal
    cdef int stride = random_below(&trials.rng, 2 + 2 * trials.length // FORKS_A_PASS)
    cdef int depth = (trials.fork_depth + stride) % trials.length
    cdef Couple couple
    fork_at(trials, depth)
    if random_below(&trials.rng, 2):
        return try_change(annealing, NULL, depth + 1)
    list_legal(&legal, trials, &trials.fork.grid, SIZE_MAX)
    for _ in range(DRAWS):
        couple = couple_of(&trials.fork, legal.moves[random_below(&trials.rng, legal.count)])
        if not is_in_line(trials, couple):
            break
    return try_change(annealing, &couple, depth)


cdef int random_tile(const Grid* grid, Rng* rng) noexcept nogil:
    """Return its offset."""
    cdef int passed = random_below(rng, grid.tiles), row = 0, offset
    while passed >= grid.lines[ROWS].tiles[row]:
        passed -= grid.lines[ROWS].tiles[row]
        row += 1
    offset = row * width_of(grid) - 1
    while passed >= 0:
        offset += 1
        passed -= is_tile(grid.cells[offset])
    return offset


cdef int new_partner(Annealing* annealing, int tile) except -1 nogil:
    """An equal tile that the line takes, from a cell that this one then reaches; or 0."""
    cdef Trials* trials = &annealing.trials
    cdef Task* task = trials.task
    cdef const Grid* end = &trials.end.grid
    cdef const uint8_t* cells = trials.start.grid.cells
    cdef const uint8_t* twin = cells
    cdef int partner = 0, weights = 0, weight, replayed, other
    spend(&task.budget, end.lines[ROWS].count + width_of(end) + end.size // 16)
    while True:
        twin = <const uint8_t*>memchr(twin + 1, cells[tile], cells + end.size - twin - 1)
        if twin == NULL:
            return partner
        other = twin - cells
        spend(&task.budget, 2 * WORK_A_STEP)
        if not is_there(&trials.end, other) and joined(
            &task.flood, end, cell_at(end, tile), cell_at(end, other), &task.budget
        ):
            replayed = trials.length - trials.turn_of[other]  # late ones are cheaper and safer
            weight = 1 + 2 * LATE_PARTNER_ODDS * trials.length // (
                trials.length + (LATE_PARTNER_ODDS - 1) * replayed
            )
            weights += weight
            if <int>random_below(&trials.rng, weights) < weight:
                partner = other


cdef int change_partner(Annealing* annealing) except -1 nogil:
    """Without gravity the order does not matter: give a stuck tile another's partner."""
    cdef Trials* trials = &annealing.trials
    cdef int tile = random_tile(&trials.end.grid, &trials.rng)
    cdef Couple couple = Couple(tile, new_partner(annealing, tile))
    if not couple.b:
        return 0
    fork_at(trials, trials.turn_of[couple.b])
    return try_change(annealing, &couple, trials.fork_depth + 1)


cdef int anneal(Annealing* annealing) except -1 nogil:
    while annealing.trials.end.grid.tiles:
        if should_pause(annealing.trials.task):
            return PAUSED
        if annealing.trials.end.grid.falls:
            change_order(annealing)
        else:
            change_partner(annealing)
    return CLEARED
