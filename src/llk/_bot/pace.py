"""How fast the game can be played."""

SLOWEST = 4.0  # times as long as a click at full speed
SLOWING, QUICKENING = 1.4, 0.99  # of the clicks: for each miss, and for each move that is taken
REST = 0.6  # seconds after a move has shown, for each unit of slowness past the first
LONGEST_RUN = 12  # moves between two looks
FIRST_WARM_UP = 2  # moves that are taken singly, before a run is tried
WARM_UP_GROWTH = 4  # for each run that fails, as all do in a game that is deaf while it animates


class Pace:
    def __init__(self) -> None:
        self.slowness, self._warm_up, self._streak = 1.0, FIRST_WARM_UP, 0

    @property
    def run(self) -> int:
        """How many moves to play before the next look."""
        return min(max(1, self._streak - self._warm_up + 1), LONGEST_RUN)

    @property
    def rest(self) -> float:
        """Seconds to wait when a move has shown, since the game may not be listening yet."""
        return REST * (self.slowness - 1)

    def taken(self, moves: int) -> None:
        self._streak += moves
        self.slowness = max(1.0, self.slowness * QUICKENING**moves)

    def missed(self, *, in_a_run: bool) -> None:
        self._streak = 0
        self.slowness = min(self.slowness * SLOWING, SLOWEST)
        if in_a_run:
            self._warm_up *= WARM_UP_GROWTH

    def surprised(self) -> None:
        self._streak = 0
