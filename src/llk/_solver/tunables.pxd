# Every number that only steers the solver, and every part that it can do without.
#
# None of them can change a verdict: they decide only how soon it comes.

# benchmarks/ablation.py switches each of these off in turn, to show what it is worth.
cpdef enum Feature:
    # The methods, in the order of their table in verdict.pyx.
    SEALED_PARTS, REPAIR, PAIRINGS, BEST_FIRST, DEPTH_FIRST
    # Steps that come before them.
    TRAPPED_TILES, ENDGAME

cdef enum:  # Sharing work between the methods: verdict.pyx
    SMALL_BOARD = 256  # tiles; up to here an exact search decides more boards than repair does
    LARGE_BOARD = 1 << 14  # cells; from here a trial of repair costs more than a short endgame
    FIRST_SHARE_STEPS = 32  # for each tile
    LONGEST_WAIT = 1 << 18  # steps in a share, by when the search of pairings always starts
    SHORTEST_ENDGAME = 8  # moves
    LONGEST_QUICK_ENDGAME = 128  # moves; where repair fits in memory, it does better from here
    ENDGAME_STEPS = 1000  # for each tile
