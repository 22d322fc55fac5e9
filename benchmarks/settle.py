"""Gives llk so many seconds on each open problem of the suite, and stores what it settles."""

import argparse
import contextlib
import time

import llk

from scoring import oracle, referee
from scoring.instances import SET_NAMES, read_set, write_answers

SMALL_SET = "small"
PERFT_DEPTHS = (1, 2, 3)


def settle_by_search(instance, seconds):
    board = llk.Board(instance.grid, llk.Rules(**vars(instance.rules)), groups=instance.groups)
    solution = llk.solve(board, time_limit=seconds)
    if solution.status == "solved":
        return checked_win(instance, solution.moves.tolist())
    if solution.status == "unsolvable":
        evidence = "proof" if has_proof(board, 2 * seconds) else "search"
        return {"status": "unsolvable", "evidence": evidence}
    return {}


def checked_win(instance, moves):
    assert referee.tiles_left(instance, moves) == 0
    width = len(instance.grid[0])
    win = [row * width + col for move in moves for row, col in move]
    return {"status": "solved", "evidence": "replay", "win": win}


def has_proof(board, seconds):
    # Proofs do not cover every gravity, and a proof may be too large to write or to check.
    with contextlib.suppress(llk.BoardError, TimeoutError):
        assert llk.verify(board, llk.prove(board, time_limit=seconds))
        return True
    return False


def settle_by_oracle(instance, seconds):
    """Only a winning line comes from llk."""
    kinds, rules = instance.kinds(), instance.rules
    if oracle.can_be_cleared(kinds, rules):
        verdict = settle_by_search(instance, seconds)
        assert verdict["status"] == "solved"
    else:
        verdict = {"status": "unsolvable", "evidence": "oracle"}
    legal = [
        {
            "move": (a, b),
            "route": oracle.best_route(kinds, a, b, rules),
            "after": oracle.after(instance.grid, a, b, rules),
        }
        for a, b in sorted(oracle.legal_moves(kinds, rules))
    ]
    perft = [oracle.perft(kinds, rules, depth) for depth in PERFT_DEPTHS]
    return verdict | {"perft": perft, "legal": legal}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seconds", type=float)
    parser.add_argument("sets", nargs="*", default=SET_NAMES, metavar="SET")
    options = parser.parse_args()
    for name in options.sets:
        instances = read_set(name)
        settle = settle_by_oracle if name == SMALL_SET else settle_by_search
        for instance in instances:
            if instance.answer["status"] == "unknown":
                started = time.perf_counter()
                instance.answer |= settle(instance, options.seconds)
                write_answers(name, instances)
                evidence, taken = instance.answer["evidence"], time.perf_counter() - started
                print(f"{instance.place}: {evidence}, {taken:.2f} s", flush=True)


if __name__ == "__main__":
    main()
