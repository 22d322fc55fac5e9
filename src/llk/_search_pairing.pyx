"""The exact search without gravity."""

from libc.stdint cimport uint8_t
from libc.string cimport memset

from ._budget cimport spend
from ._flood cimport flood_between
from ._grid cimport (
    ROWS, Cell, Grid, Move, count_kinds, is_tile, kind_at, put_tile, take_tile, width_of
)
from ._lanes cimport Reach, reach_of, reaches_meet
from ._line cimport append_move
from ._memory cimport arena_zeros
from ._search_clauses cimport (
    BACKJUMPED, CONSISTENT, REFUTED, Clauses, add_violated, chosen, clauses_init, decide,
    require_exactly_one, ruled_out, backjump
)
from ._search_task cimport CLEARED, GAVE_UP, IMPOSSIBLE

cdef long stats[8]
def get_stats():
    r = [stats[i] for i in range(8)]
    memset(stats, 0, sizeof(stats))
    return r

cdef struct Tile:
    Reach reach
    int family
    bint present
    bint key

cdef struct Family:
    Tile* tiles
    int size
    int left
    int first_variable
    uint8_t kind

cdef struct Pair:
    Tile* a
    Tile* b

cdef struct Search:
    Task* task
    Grid* grid
    Clauses clauses
    Family* families
    int family_count
    Pair* pairs
    Tile** taken
    int taken_count
    int* taken_before_level
    uint8_t* barred
    int* clause
    bint hit_key


cdef inline int variable_for(const Family* family, int i, int j) noexcept nogil:
    if family.size == 4:
        return family.first_variable + (i ^ j) - 1
    return family.first_variable + j * (j - 1) // 2 + i


cdef int set_up(Search* s, Task* task) except -1 nogil:
    cdef int counts[256]
    cdef int family_of[256]
    cdef Grid* grid = &task.grid
    cdef int row, col, i, j, f, n
    cdef size_t variables = 0
    cdef uint8_t kind
    cdef Family* family
    cdef Tile* spare = <Tile*>arena_zeros(&task.arena, grid.tiles, sizeof(Tile))
    memset(s, 0, sizeof(Search))
    s.task, s.grid = task, grid
    count_kinds(grid, counts)
    memset(family_of, -1, sizeof(family_of))
    s.families = <Family*>arena_zeros(&task.arena, min(254, grid.tiles // 2), sizeof(Family))
    for row in range(grid.lines[ROWS].count):
        for col in range(width_of(grid) if grid.lines[ROWS].tiles[row] else 0):
            kind = kind_at(grid, Cell(row, col))
            if not is_tile(kind):
                continue
            if family_of[kind] < 0:
                family_of[kind] = s.family_count
                n = counts[kind]
                s.families[s.family_count] = Family(spare, n, 0, variables, kind)
                s.family_count += 1
                spare += n
                variables += 3 if n == 4 else <size_t>n * (n - 1) // 2
            family = &s.families[family_of[kind]]
            family.tiles[family.left].reach.cell = Cell(row, col)
            family.tiles[family.left].family = family_of[kind]
            family.tiles[family.left].present = True
            family.left += 1
    clauses_init(&s.clauses, &task.arena, variables)
    s.pairs = <Pair*>arena_zeros(&task.arena, variables, sizeof(Pair))
    s.taken = <Tile**>arena_zeros(&task.arena, grid.tiles, sizeof(Tile*))
    s.taken_before_level = <int*>arena_zeros(&task.arena, variables + 2, sizeof(int))
    s.barred = <uint8_t*>arena_zeros(&task.arena, variables, 1)
    s.clause = <int*>arena_zeros(&task.arena, variables, sizeof(int))
    for f in range(s.family_count):
        family = &s.families[f]
        if family.size == 2:
            continue
        for i in range(1 if family.size == 4 else family.size):
            n = 0
            for j in range(family.size):
                if j != i:
                    s.clause[n] = chosen(variable_for(family, min(i, j), max(i, j)))
                    s.pairs[s.clause[n] >> 1] = Pair(&family.tiles[i], &family.tiles[j])
                    n += 1
            require_exactly_one(&s.clauses, s.clause, n)
            spend(&task.budget, 8 * n)
    return 0


cdef inline void take(Search* s, Tile* tile) noexcept nogil:
    if tile.present:
        tile.present = False
        s.hit_key |= tile.key
        s.families[tile.family].left -= 1
        take_tile(s.grid, tile.reach.cell)
        s.taken[s.taken_count] = tile
        s.taken_count += 1


cdef inline void put_back(Search* s, int keep) noexcept nogil:
    cdef Tile* tile
    while s.taken_count > keep:
        s.taken_count -= 1
        tile = s.taken[s.taken_count]
        tile.present = True
        s.families[tile.family].left += 1
        put_tile(s.grid, tile.reach.cell, s.families[tile.family].kind)


cdef inline void look_around(Search* s, Tile* tile) noexcept nogil:
    tile.reach = reach_of(s.grid, tile.reach.cell)


cdef inline int is_open(Search* s, Tile* a, Tile* b) except -1 nogil:
    if reaches_meet(s.grid, &a.reach, &b.reach):
        return True
    if s.grid.max_turns <= 2:
        return False
    spend(&s.task.budget, s.task.flood.work)
    return flood_between(&s.task.flood, s.grid, a.reach.cell, b.reach.cell)


cdef int play_on(Search* s) except -1 nogil:
    cdef Family* family
    cdef int f, i, j, variable, outcome, before = -1
    cdef Tile* t
    while s.taken_count != before:
        before = s.taken_count
        for f in range(s.family_count):
            family = &s.families[f]
            if not family.left:
                continue
            stats[0] += 1
            t = family.tiles
            for i in range(family.size):
                if t[i].present:
                    look_around(s, &t[i])
            for j in range(1, family.size):
                spend(&s.task.budget, 4 * j)
                for i in range(j):
                    if not t[j].present:
                        break
                    variable = variable_for(family, i, j)
                    if not t[i].present or s.clauses.holds[ruled_out(variable)]:
                        continue
                    if not is_open(s, &t[i], &t[j]):
                        continue
                    if family.size > 2 and not s.clauses.holds[chosen(variable)]:
                        s.taken_before_level[s.clauses.level + 1] = s.taken_count
                        outcome = decide(&s.clauses, chosen(variable))
                        if outcome != CONSISTENT:
                            return outcome
                    take(s, &t[i])
                    take(s, &t[j])
    return CONSISTENT


cdef int relax(Search* s) except -1 nogil:
    cdef Family* family
    cdef int f = 0, i, j, before, quiet = 0
    cdef Tile* t
    while quiet < s.family_count and not s.hit_key:
        f = f + 1 if f + 1 < s.family_count else 0
        family = &s.families[f]
        quiet += 1
        if not family.left:
            continue
        stats[1] += 1
        before = s.taken_count
        t = family.tiles
        for i in range(family.size):
            look_around(s, &t[i])
        for j in range(1, family.size):
            spend(&s.task.budget, 4 * j)
            for i in range(j):
                if (t[i].present | t[j].present) and not s.barred[variable_for(family, i, j)]:
                    if is_open(s, &t[i], &t[j]):
                        take(s, &t[i])
                        take(s, &t[j])
        if s.taken_count != before:
            quiet = 0
    return 0


cdef inline int try_pair(Search* s, Tile* a, Tile* b) except -1 nogil:
    if a.present or b.present:
        look_around(s, a)
        look_around(s, b)
        if is_open(s, a, b):
            take(s, a)
            take(s, b)
    return 0


cdef int explain(Search* s) except -1 nogil:
    cdef Clauses* c = &s.clauses
    cdef int index, variable, size = 0, before, i, freed, keys = 0
    cdef int floor = c.level_starts[1] if c.level else c.assigned
    cdef Pair pair
    cdef Family* family
    cdef Tile* t
    for index in range(c.assigned):
        s.barred[c.trail[index] >> 1] = c.trail[index] & 1
    for index in range(c.assigned - 1, floor - 1, -1):
        if not c.trail[index] & 1:
            continue
        variable = c.trail[index] >> 1
        pair = s.pairs[variable]
        family = &s.families[pair.a.family]
        s.barred[variable] = False
        if not family.left:
            continue
        before = s.taken_count
        s.hit_key = False
        try_pair(s, pair.a, pair.b)
        if family.size == 4:
            i = pair.b - family.tiles
            try_pair(s, &family.tiles[2 if i == 1 else 1], &family.tiles[2 if i == 3 else 3])
        if s.taken_count == before:
            continue
        freed = s.taken_count - before
        stats[2] += 1
        relax(s)
        if s.grid.tiles == 0 or s.hit_key:
            if freed == 1:
                s.taken[before].key = True
            put_back(s, before)
            s.barred[variable] = True
            s.clause[size] = chosen(variable)
            size += 1
    for i in range(size):
        s.barred[s.clause[i] >> 1] = False
        family = &s.families[s.pairs[s.clause[i] >> 1].a.family]
        for index in range(family.size):
            family.tiles[index].key = False
    stats[4] += size
    return size


cdef void keep_if_best(Search* s) noexcept nogil:
    cdef Task* task = s.task
    cdef int i
    if task.opening + s.taken_count // 2 > task.best.length:
        task.best.length = task.opening
        for i in range(0, s.taken_count, 2):
            append_move(&task.best, Move(s.taken[i].reach.cell, s.taken[i + 1].reach.cell))


cdef int search_pairings(Task* task) except -1 nogil:
    cdef Search s
    cdef int outcome, size
    set_up(&s, task)
    while task.patience > 0:
        outcome = play_on(&s)
        if outcome == CONSISTENT:
            keep_if_best(&s)
            if task.grid.tiles == 0:
                return CLEARED
            stats[3] += 1
            size = explain(&s)
            outcome = add_violated(&s.clauses, s.clause, size)
        if outcome == REFUTED:
            return IMPOSSIBLE
        put_back(&s, s.taken_before_level[s.clauses.level + 1])
        spend(&task.budget, s.clauses.work)
        s.clauses.work = 0
        task.patience -= 1
    return GAVE_UP
