"""`llk stress`."""

import argparse
import contextlib
import json
import sys
import time
from collections.abc import Callable
from dataclasses import asdict, dataclass
from itertools import chain

from .._board.board import Board
from .._dealing import checked_deal, deal
from .._solver.solving import playout, replay
from .._support.arguments import seed_or_random
from .._support.errors import BoardError
from .inputs import add_marks
from .options import CommandError, add_json, add_rules, at_least, progress_bar
from .shapes import DealShape, add_shape, random_walls, shape_of
from .wording import kinds_fields, kinds_in_words, rules_fields, rules_line

SUMMARY = "play whole games at full speed, and check every move"


@dataclass
class Tally:
    cleared: int = 0
    moves: int = 0
    reshuffles: int = 0
    tiles_left: int = 0
    play_seconds: float = 0.0


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Exit status: 0 if every game was cleared, 1 if not, 2 for bad input."
    add_shape(parser)
    parser.add_argument(
        "--walls", type=share, metavar="SHARE", help="of the cells, at random, such as 0.05 or 5%%"
    )
    parser.add_argument("--seed", type=int, help="of the first game; the rest count up")
    parser.add_argument("--games", type=at_least(1), default=1, metavar="N", help="(default: 1)")
    add_json(parser)
    add_rules(parser)
    add_marks(parser, groups=False)


def share(text: str) -> float:
    with contextlib.suppress(ValueError):
        if 0 <= (value := float(text[:-1]) / 100 if text.endswith("%") else float(text)) < 1:
            return value
    raise argparse.ArgumentTypeError(f"expected a share below 1, such as 0.05 or 5%, not {text!r}")


def run(options: argparse.Namespace) -> int:
    shape = _checked_shape(options)
    (rows, cols), games = shape.size, options.games
    first_seed = seed_or_random(None) >> 32 if options.seed is None else options.seed
    tally, started = Tally(), time.perf_counter()
    boards = (_uniform_deal(shape, options, first_seed + game) for game in range(games))
    board = next(boards)
    with progress_bar(games * (board.remaining // 2), "moves") as bar:
        for seed, one in enumerate(chain([board], boards), first_seed):
            _play(one, seed, tally, bar.update)
    total, peak = time.perf_counter() - started, _peak_memory()
    speed = tally.moves / tally.play_seconds
    if options.json:
        setting = {"rows": rows, "cols": cols, **kinds_fields(board), "seed": first_seed}
        setting |= rules_fields(board)
        figures = {"total_seconds": total, "moves_per_second": speed, "peak_memory_bytes": peak}
        print(json.dumps(setting | {"games": games} | asdict(tally) | figures))
    else:
        print(f"{rows}x{cols}, {kinds_in_words(board)}, seed {first_seed}")
        print(rules_line(board), end="")
        print(f"games cleared   {tally.cleared:,} of {games:,}")
        if tally.tiles_left:
            print(f"tiles left      {tally.tiles_left:,}, on cells that no shuffle could clear")
        print(f"moves           {tally.moves:,}, all verified by replay")
        print(f"moves a second  {speed:,.0f}")
        print(f"reshuffles      {tally.reshuffles:,}")
        print(f"time            {tally.play_seconds:.3f} s playing, {total:.3f} s in all")
        print(f"peak memory     {'unknown' if peak is None else f'{peak / 2**20:,.0f} MiB'}")
    return 0 if tally.cleared == games else 1


def _checked_shape(options: argparse.Namespace) -> DealShape:
    if options.mask is not None and options.walls is not None:
        raise CommandError("give --walls or --mask, but not both")
    shape = shape_of(options)
    checked_deal(*shape.size, options.kinds)
    if shape.mask is not None:  # this names a cell that is walled in
        deal(*shape.size, 1, seed=0, rules=shape.rules, mask=shape.mask)
    return shape


def _uniform_deal(shape: DealShape, options: argparse.Namespace, seed: int) -> Board:
    mask = random_walls(shape.size, options.walls, seed) if options.walls else shape.mask
    return deal(*shape.size, options.kinds, seed=seed, rules=shape.rules, solvable=False, mask=mask)


def _play(board: Board, seed: int, tally: Tally, on_progress: Callable[[int], object]) -> None:
    # A shuffled board has a move, so every round makes progress.
    while True:
        started = time.perf_counter()
        moves = playout(board)
        tally.play_seconds += time.perf_counter() - started
        board = replay(board, moves)
        tally.moves += len(moves)
        on_progress(len(moves))
        if not board.remaining:
            tally.cleared += 1
            return
        try:
            board = board.shuffled(seed + board.remaining)
        except BoardError:
            tally.tiles_left += board.remaining
            return
        tally.reshuffles += 1


def _peak_memory() -> int | None:
    if sys.platform == "win32":
        return None
    import resource

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak if sys.platform == "darwin" else peak * 1024
