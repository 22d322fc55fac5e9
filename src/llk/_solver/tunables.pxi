# Every number that only steers the solver, and every part that it can do without.
#
# None of them can change a verdict: they decide only how soon it comes. Where a range is given,
# the hard sets were decided about as well anywhere within it.


# benchmarks/ablation.py switches each of these off in turn, to show what it is worth.
cpdef enum Feature:
    # The methods, in the order of their table in methods.pxi.
    SEALED_PARTS, REPAIR, DIAGRAM, BREADTH_FIRST, PAIRINGS, BEST_FIRST, DEPTH_FIRST
    # Steps that come before them.
    TRAPPED_TILES, ENDGAME, HEAD_START
    # Heuristics and fast paths within them.
    PAIR_ORDER, LANE_TABLES, RANKING, NOVELTY, QUICK_LIST, HANDOVER, FORECAST, CROWDING
    # Only tests do without this: no thread until a board proves hard.
    EASY_START

cdef enum:  # Sharing work between the methods: verdict.pxi
    SMALL_BOARD_TILES = 256  # up to here an exact search decides more boards than repair does
    LARGE_BOARD_CELLS = 1 << 14  # from here a trial of repair costs more than a short endgame
    FIRST_SHARE_STEPS = 32  # for each tile
    GROWTH_PERCENT = 50  # of a share, from turn to turn
    RACING_GROWTH_PERCENT = 25  # while a search for a proof takes turns too, so that none is late
    PAIRINGS_HEAD_START = 64  # shares, on a small board
    TILES_A_REPAIR_SHARE = 20  # of its head start, on a small board with gravity
    LATE_REPAIR_CUT = 4  # divides its share, once a small board with gravity has proved hard
    LONGEST_WAIT = 1 << 18  # steps in a share, by when the search of pairings always starts
    SHORTEST_ENDGAME = 8  # moves
    LONGEST_QUICK_ENDGAME = 128  # moves; where repair fits in memory, it does better from here
    ENDGAME_STEPS = 1000  # for each tile
    FEWEST_TILES_FOR_ENDGAMES = 2048  # after each turn of repair, on a board too large to rank
    ENDGAME_SHARES = 4  # for each of those
    MOST_ENDGAME_WORK = 1 << 26

cdef enum:  # Threads: task.pxi
    HARD_BOARD_STEPS = 100_000  # a board that is decided sooner starts no thread
    ROUND_STEPS = 30_000  # for each worker; waking the threads must cost far less than this

cdef enum:  # Pairings: pairing/. Minimal clauses cost more than they save on most deals.
    UNRAVELLING_TILES = 6  # a lifted bar that frees more tiles than this counts as unravelling
    TESTED_BARS = 5  # once the clause is this long, any bar that frees a tile stays
    CONFLICTS_A_RISE = 8  # both of those limits rise by one after so many conflicts

cdef enum:  # Best first: orders/. Ranks and priorities are costs, and lower is better.
    ONE_BLOCKER_COST = 64  # of a pair that one tile keeps apart
    LAST_PAIR_COST = 60  # for a kind with no choice of partner left; 0 to 100
    STALENESS_COST = 500  # for each halving of a position's novelty; 250 to 600
    PRIORITY_STEP = 128  # costs that differ by less count as equal; 32 to 256
    NOVELTY_TABLE_BITS = 12  # at most; 12 to 14
    OPEN_LEVELS_A_WORKER = 3  # at least, since one of them may rest

cdef enum:  # The diagram: sets.pxi and verdict.pxi
    DIAGRAM_MEMORY_PERCENT = 75  # of the memory cap
    FIRST_DIAGRAM_SHARES = 6  # a turn; most boards that are not yet decided will soon be won
    STEPS_A_DIAGRAM_SHARE = 500_000  # of the board's, for each further one; 400,000 to 600,000
    ROUNDS_A_DOUBLING = 16  # of the work so far, at most, beside the best-first search

cdef enum:  # Breadth first: orders/breadth_first.pxi
    BREADTH_MEMORY = 128 << 20  # bytes of the memory cap that it may take
    BREADTH_WAIT_STEPS = 4_000_000  # most boards that can be won have been by then
    FORECAST_STEPS_A_POSITION = 100  # about three times the real cost, for the depths still to come
    STEEPEST_GROWTH = 2  # that the forecast believes; the first few depths always grow faster

cdef enum:  # Depth first: orders/depth_first.pxi
    SHORTEST_RUN = 100  # dead ends before a restart
    CROWDING_A_NEIGHBOUR = 2  # for each tile in the move's rows and columns
    CROWDING_AN_EQUAL = 5  # for each tile of its kind
    CROWDING_NOISE = 20  # at most, added at random

cdef enum:  # Sealed parts: parts.pxi
    PART_STEPS_A_TILE = 64  # for any part, beside its share of the work

cdef enum:  # Repair: repair/
    LOSS_ODDS = 52  # percent: the chance of keeping a line, for each move that it loses
    COOL_ODDS_A_MOVE = 4  # that the best line lacks; in a cool turn they cap those odds
    FORKS_A_PASS = 16  # on average; forks go forward along the line, as going back replays it
    DRAWS_FOR_A_NEW_MOVE = 8  # for a move that the line lacks; others only change its order
    LATE_PARTNER_ODDS = 16  # of taking a partner from the end of the line, against from its start
    MOST_CELLS_LISTED = 8192  # beyond this, listing every move round after round is too dear
    WISHES_A_MOVE = 4  # retried, on average, for each move that the sweep finds
