# The order in which play tries the pairs: first those that leave their kind an easy other pair,
# where its other pairings are hard. On standard deals that saves a tenth of the dead ends.
#
# Uses pairs.pxi, ../task.pxi, ../tunables.pxi

from libc.math cimport sqrt
from libc.string cimport memset

from llk._grid.grid cimport COLS, ROWS, Cell, Grid, steps_between
from llk._support.memory cimport arena_zeros


cdef enum:
    GRADES = 64
    NEUTRAL_GRADE = 44


cdef inline int pair_difficulty(const Grid* grid, const Pair* pair) noexcept nogil:
    """It grows with the cells on the pair's shortest route, which may go by the ring."""
    cdef Cell a = pair.a.cell, b = pair.b.cell
    cdef int rows = a.row + b.row - 2, cols = a.col + b.col - 2
    return <int>sqrt(36.0 * min(
        steps_between(a, b) - 1,
        rows, 2 * (grid.lines[ROWS].count - 3) - rows,
        cols, 2 * (grid.lines[COLS].count - 3) - cols,
    ))


cdef inline void grade_four(const Grid* grid, const Pair* six, int* grades) noexcept nogil:
    """Each pair is next to its complement."""
    cdef int costs[6]
    cdef int i, one, two, other_pairing
    for i in range(6):
        costs[i] = pair_difficulty(grid, six + i)
    for i in range(6):
        one, two = (i + 2) % 6, (i + 4) % 6
        other_pairing = min(costs[one] + costs[one ^ 1], costs[two] + costs[two ^ 1])
        grades[i] = max(0, min(NEUTRAL_GRADE + costs[i ^ 1] - other_pairing, GRADES - 1))


cdef inline Pair** order_pairs(Pairs* pairs) except NULL nogil:
    cdef Pair** order = <Pair**>arena_zeros(&pairs.task.arena, pairs.count, sizeof(Pair*))
    cdef int* grades = <int*>arena_zeros(&pairs.task.arena, pairs.count, sizeof(int))
    cdef int starts[GRADES + 1]
    cdef int i = 0
    cdef bint is_of_four
    while i < pairs.count:
        is_of_four = i + 1 < pairs.count and pairs.all[i].variable == pairs.all[i + 1].variable
        if is_of_four and may_use(pairs.task, PAIR_ORDER):
            grade_four(&pairs.task.grid, &pairs.all[i], grades + i)
            i += 6
        else:
            grades[i], i = NEUTRAL_GRADE, i + 1
    memset(starts, 0, sizeof(starts))
    for i in range(pairs.count):
        starts[grades[i] + 1] += 1
    for i in range(GRADES):
        starts[i + 1] += starts[i]
    for i in range(pairs.count):
        order[starts[grades[i]]] = &pairs.all[i]
        starts[grades[i]] += 1
    return order
