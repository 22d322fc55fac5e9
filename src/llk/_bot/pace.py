"""How fast the game can be played. The bot starts at full speed, and slows down for each miss."""

SLOWEST = 4.0  # times as long as a click at full speed
SLOWING = 1.4
GAP_STEP, LONGEST_GAP = 0.25, 1.25  # seconds
QUICKENING = 0.995  # for each move that is taken, since a miss may have been chance
WARM_UP = 2  # moves that are played singly, at first and after a miss or a surprise
LONGEST_RUN = 12


class Pace:
    def __init__(self) -> None:
        self.slowness = 1.0  # of each click
        self.gap = 0.0  # seconds between moves, for a game that is deaf while it animates
        self._lag = LONGEST_GAP  # the least time that a move has taken to show
        self._streak = 0

    @property
    def run(self) -> int:
        """How many moves to play before the next look."""
        return min(max(1, self._streak - WARM_UP + 1), LONGEST_RUN)

    def taken(self, moves: int, lag: float) -> None:
        self._lag = min(self._lag, lag)
        self._streak += moves
        self.slowness = max(1.0, self.slowness * QUICKENING**moves)
        self.gap *= QUICKENING**moves

    def missed(self, *, in_a_run: bool) -> None:
        """The first miss in a run is put down to the gap alone."""
        if self.gap or not in_a_run:
            self.slowness = min(self.slowness * SLOWING, SLOWEST)
        self.gap = min(max(self.gap + GAP_STEP, self._lag if in_a_run else 0), LONGEST_GAP)
        self._streak = 0

    def surprised(self) -> None:
        self._streak = 0
