"""What llk's own window may know of a `Game`, beyond its public members."""

from .._board.moves import Moves
from .game import Game
from .rewinding import Rewound
from .state import Event, State


def state_of(game: Game) -> State:
    """Return the game's state, for its clock and its settings."""
    return game._state


def game_in(state: State) -> Game:
    return Game._in_state(state)


def go_back(game: Game, found: Rewound) -> None:
    """Finish a `rewind` that another thread searched for. The game must be as it was then."""
    with game._lock:
        game._change(lambda state: state.gone_back(found))


def move_all(game: Game, moves: Moves) -> list[Event]:
    """Play many moves in one call, as Autoplay must on a large board."""
    with game._lock:
        return game._change(lambda state: state.after_moves(moves))
