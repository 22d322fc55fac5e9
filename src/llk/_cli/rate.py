"""`llk rate`."""

import argparse
import json
from collections.abc import Callable
from typing import NamedTuple

from .._board.board import Board
from .._game.packs import PACK
from .._solver.rating.games import RandomGames
from .._solver.rating.rates import USUAL_GAMES, wilson_interval
from .._solver.solving import Status, solve
from .._support.arguments import NO_WORK_LIMIT, SEED_MASK
from .options import (
    CommandError,
    add_json,
    add_limits,
    add_marks,
    add_rules,
    at_least,
    given_rules,
    limits_of,
    progress_bar,
    read_board,
)
from .screenshot import TEXT_FLAGS

SUMMARY = "say how hard a board is, or each level of a pack"
GAMES_AT_ONCE = 10  # between updates of the progress bar


class Rating(NamedTuple):
    status: Status
    win_rate: float
    interval: tuple[float, float]
    opening_moves: int


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a board, a pack, or - for standard input")
    parser.add_argument(
        "--games",
        type=at_least(1),
        default=USUAL_GAMES,
        metavar="N",
        help="random games on each board (default: %(default)s)",
    )
    parser.add_argument("--seed", type=int, default=0, help="the same seed gives the same games")
    add_json(parser)
    add_limits(parser)
    add_marks(parser)
    add_rules(parser)


def run(options: argparse.Namespace) -> int:
    is_pack = PACK.is_file(options.file)
    if is_pack and (given_rules(options) or any(getattr(options, f, None) for f in TEXT_FLAGS)):
        raise CommandError("a pack has its own rules and labels")
    boards = PACK.read(options.file) if is_pack else [read_board(options)]
    with progress_bar(len(boards) * options.games, "games") as bar:
        ratings = [_rating(board, options, bar.update) for board in boards]
    if not options.json:
        print(_table(ratings, is_pack))
        return 0
    levels = [{"level": n} | rating._asdict() for n, rating in enumerate(ratings, 1)]
    figures = {"levels": levels} if is_pack else ratings[0]._asdict()
    print(json.dumps(figures | {"games": options.games, "seed": options.seed}))
    return 0


def _rating(board: Board, options: argparse.Namespace, advance: Callable[[int], object]) -> Rating:
    status, openings = solve(board, **limits_of(options)).status, len(board.moves())
    if status == Status.UNSOLVABLE:
        advance(options.games)
        return Rating(status, 0.0, (0.0, 0.0), openings)
    games = RandomGames(board, options.seed & SEED_MASK)
    while count := min(options.games - games.played, GAMES_AT_ONCE):
        games.play_until(games.played + count, NO_WORK_LIMIT)
        advance(count)
    status = Status.SOLVED if games.won else status  # a game may find what the search did not
    interval = wilson_interval(games.won, games.played)
    return Rating(status, games.won / games.played, interval, openings)


def _table(ratings: list[Rating], numbered: bool) -> str:
    rows = [("level", "verdict", "win rate", "95% interval", "opening moves")]
    for number, (status, rate, (low, high), openings) in enumerate(ratings, 1):
        rows.append(
            (str(number), status, f"{rate:.1%}", f"{low:.1%} to {high:.1%}", f"{openings:,}")
        )
    template = "{0:>5}  " * numbered + "{1:10}  {2:>8}  {3:>15}  {4:>13}"
    return "\n".join(template.format(*row) for row in rows)
