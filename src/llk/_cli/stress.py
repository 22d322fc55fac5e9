"""`llk stress`."""

import argparse
import json
import sys
import time
from collections.abc import Callable
from dataclasses import asdict, dataclass

from .._board.board import Board
from .._dealing import deal
from .._solver.solving import playout, replay
from .._support.arguments import seed_or_random
from .._support.errors import BoardError
from .options import add_deal, add_json, add_rules, at_least, progress_bar, rules_of
from .wording import kinds_fields, kinds_in_words, rules_fields, rules_line

SUMMARY = "play whole games at full speed, and check every move"


@dataclass
class Tally:
    cleared: int = 0
    moves: int = 0
    reshuffles: int = 0
    play_seconds: float = 0.0


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Exit status: 0 if every game was cleared, 1 if not, 2 for bad input."
    add_deal(parser)
    parser.add_argument("--seed", type=int, help="of the first game; the rest count up")
    parser.add_argument("--games", type=at_least(1), default=1, metavar="N", help="(default: 1)")
    add_json(parser)
    add_rules(parser)


def run(options: argparse.Namespace) -> int:
    (rows, cols), games, rules = options.size, options.games, rules_of(options)
    first_seed = seed_or_random(None) >> 32 if options.seed is None else options.seed
    tally, started = Tally(), time.perf_counter()
    with progress_bar(games * (rows * cols // 2), "moves") as bar:
        for seed in range(first_seed, first_seed + games):
            board = deal(rows, cols, options.kinds, seed=seed, rules=rules, solvable=False)
            _play(board, seed, tally, bar.update)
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
        print(f"moves           {tally.moves:,}, all verified by replay")
        print(f"moves a second  {speed:,.0f}")
        print(f"reshuffles      {tally.reshuffles:,}")
        print(f"time            {tally.play_seconds:.3f} s playing, {total:.3f} s in all")
        print(f"peak memory     {'unknown' if peak is None else f'{peak / 2**20:,.0f} MiB'}")
    return 0 if tally.cleared == games else 1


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
            return
        tally.reshuffles += 1


def _peak_memory() -> int | None:
    if sys.platform == "win32":
        return None
    import resource

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak if sys.platform == "darwin" else peak * 1024
