"""`llk rate`."""

import argparse
import json
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from .._board.board import Board
from .._board.describing import unusual_rules
from .._dealing.touching import touching_by_chance, touching_pairs
from .._solver.rating.games import RandomGames
from .._solver.rating.rates import USUAL_GAMES, wilson_interval
from .._solver.solving import Status, solve
from .._support.arguments import NO_WORK_LIMIT, SEED_MASK
from .inputs import add_file, read_boards
from .options import add_json, add_limits, at_least, limits_of, progress_bar
from .wording import rules_fields, rules_line

SUMMARY = "say how hard a board is, or each level of a pack"
GAMES_AT_ONCE = 10  # between updates of the progress bar
COLUMNS = "{:10}  {:>8}  {:>15}  {:>13}  {:>14}  {:>9}"
HEADINGS = COLUMNS.format(
    "verdict", "win rate", "95% interval", "opening moves", "touching pairs", "by chance"
)


class Rating(NamedTuple):
    status: Status
    win_rate: float
    interval: tuple[float, float]
    opening_moves: int
    touching_pairs: int
    touching_by_chance: float


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_file(parser)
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


def run(options: argparse.Namespace) -> int:
    found = read_boards(options.file, options)
    boards = [found] if isinstance(found, Board) else found
    with progress_bar(len(boards) * options.games, "games") as bar:
        ratings = [_rating(board, options, bar.update) for board in boards]
    if options.json:
        each = [*map(_figures, boards, ratings)]
        levels = [{"level": number} | level for number, level in enumerate(each, 1)]
        figures = each[0] if isinstance(found, Board) else {"levels": levels}
        print(json.dumps(figures | {"games": options.games, "seed": options.seed}))
    elif isinstance(found, Board):
        print(f"{rules_line(found)}{HEADINGS}\n{_row(ratings[0])}")
    else:
        print("\n".join(_pack_table(found, ratings)))
    return 0


def _rating(board: Board, options: argparse.Namespace, advance: Callable[[int], object]) -> Rating:
    status = solve(board, **limits_of(options)).status
    at_the_start = len(board.moves()), touching_pairs(board), touching_by_chance(board)
    if status == Status.UNSOLVABLE:
        advance(options.games)
        return Rating(status, 0.0, (0.0, 0.0), *at_the_start)
    games = RandomGames(board, options.seed & SEED_MASK)
    while count := min(options.games - games.played, GAMES_AT_ONCE):
        games.play_until(games.played + count, NO_WORK_LIMIT)
        advance(count)
    status = Status.SOLVED if games.won else status  # a game may find what the search did not
    interval = wilson_interval(games.won, games.played)
    return Rating(status, games.won / games.played, interval, *at_the_start)


def _figures(board: Board, rating: Rating) -> dict[str, Any]:
    return rating._asdict() | rules_fields(board)


def _row(rating: Rating) -> str:
    interval = "{:.1%} to {:.1%}".format(*rating.interval)
    rate, openings = f"{rating.win_rate:.1%}", f"{rating.opening_moves:,}"
    touching, chance = f"{rating.touching_pairs:,}", f"{rating.touching_by_chance:,.1f}"
    return COLUMNS.format(rating.status, rate, interval, openings, touching, chance)


def _pack_table(boards: list[Board], ratings: list[Rating]) -> Iterator[str]:
    rules = [unusual_rules(board.rules, board.groups) for board in boards]
    yield f"level  {HEADINGS}  rules" if any(rules) else f"level  {HEADINGS}"
    for number, (rating, unusual) in enumerate(zip(ratings, rules, strict=True), 1):
        yield f"{number:5}  {_row(rating)}  {unusual}".rstrip()
