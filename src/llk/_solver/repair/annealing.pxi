# Simulated annealing: change one move of a line, and keep the result unless it is much shorter.
#
# Uses tracking.pxi, trial.pxi, ../task.pxi, ../tunables.pxi

from libc.stdint cimport SIZE_MAX, uint8_t
from libc.string cimport memchr

from llk._grid.grid cimport ROWS, Grid, cell_at, is_tile, width_of
from llk._paths.flood cimport joined
from llk._paths.movelist cimport MoveList
from llk._support.budget cimport WORK_A_STEP, spend
from llk._support.rng cimport Rng, random_below


cdef bint accepts_loss(Trials* trials, int loss) noexcept nogil:
    cdef int odds = LOSS_ODDS
    cdef int moves_left = trials.start.grid.tiles // 2 - <int>trials.task.best.length
    if trials.is_cool:
        odds = min(odds, COOL_ODDS_A_MOVE * moves_left)
    while loss > 0 and <int>random_below(&trials.rng, 100) < odds:
        loss -= 1
    return loss <= 0


cdef int try_change(Trials* trials, const Couple* first, int resume_at) except -1 nogil:
    run_trial(trials, first, resume_at)
    cdef int loss = trials.length - trials.fork_depth - trials.played_count
    if loss < trials.length and accepts_loss(trials, loss):
        adopt_trial(trials)
    return 0


cdef inline bint is_in_line(const Trials* trials, Couple couple) noexcept nogil:
    if is_there(&trials.end, couple.a) or is_there(&trials.end, couple.b):
        return False
    return trials.turn_of[couple.a] == trials.turn_of[couple.b]


cdef int change_order(Trials* trials) except -1 nogil:
    """With gravity: put off a move of the line, or slip in any legal one before it."""
    cdef const MoveList* legal = &trials.task.moves
    cdef int stride = random_below(&trials.rng, 2 + 2 * trials.length // FORKS_A_PASS)
    cdef int depth = (trials.fork_depth + stride) % trials.length
    cdef Couple couple
    fork_at(trials, depth)
    if random_below(&trials.rng, 2):
        return try_change(trials, NULL, depth + 1)
    list_legal(trials, &trials.fork.grid, SIZE_MAX)
    for _ in range(DRAWS_FOR_A_NEW_MOVE):
        couple = couple_of(&trials.fork, legal.moves[random_below(&trials.rng, legal.count)])
        if not is_in_line(trials, couple):
            break
    return try_change(trials, &couple, depth)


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


cdef int new_partner(Trials* trials, int tile) except -1 nogil:
    """An equal tile that the line takes, from a cell that this one then reaches; or 0."""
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


cdef int change_partner(Trials* trials) except -1 nogil:
    """Without gravity the order does not matter: give a stuck tile another's partner."""
    cdef int tile = random_tile(&trials.end.grid, &trials.rng)
    cdef Couple couple = Couple(tile, new_partner(trials, tile))
    if not couple.b:
        return 0
    fork_at(trials, trials.turn_of[couple.b])
    return try_change(trials, &couple, trials.fork_depth + 1)


cdef int anneal(Trials* trials) except -1 nogil:
    """Return CLEARED or PAUSED. The line must have a move, and every kind an even count."""
    # On a large board, new stuck tiles arise faster than the last few clear, unless it is cool.
    trials.is_cool = not (trials.is_cool or trials.start.grid.falls)
    while trials.end.grid.tiles:
        if should_pause(trials.task):
            return PAUSED
        if trials.end.grid.falls:
            change_order(trials)
        else:
            change_partner(trials)
    return CLEARED
