"""Random games, fair deals and deals to a win rate."""

import pytest

import llk

import yardstick
from deals import seeds, uniform

GRAVITIES = ["none", "down", "left", "out", "in"]


def test_a_guess(measure):
    boards = uniform(8, 18, 36, 500)
    case, work = "yardstick's greedy game, 8x18", yardstick.play_out
    assert measure("a random game", case, work, lambda: yardstick.stack(boards), units=len(boards))


@pytest.mark.parametrize(
    ("rows", "cols", "kinds", "gravity", "count", "games"),
    [
        (8, 18, 36, "none", 50, 200),
        (8, 18, 36, "down", 50, 100),
        (30, 30, 64, "none", 10, 30),
        (100, 100, 64, "none", 2, 3),
    ],
)
def test_a_random_game(measure, rows, cols, kinds, gravity, count, games):
    boards = uniform(rows, cols, kinds, count, llk.Rules(gravity=gravity))
    rates = measure(
        "a random game",
        f"{rows}x{cols}, gravity {gravity}",
        lambda _: [llk.win_rate(board, games=games) for board in boards],
        units=count * games,
    )
    assert any(rates)


@pytest.mark.parametrize(
    ("rows", "cols", "kinds", "gravity"),
    [*((8, 18, 36, g) for g in GRAVITIES), (10, 20, 50, "none")],
)
def test_a_fair_deal(measure, sized, rows, cols, kinds, gravity):
    rules, used = llk.Rules(gravity=gravity), seeds(sized(40))
    measure(
        "a fair deal",
        f"{rows}x{cols}, gravity {gravity}",
        lambda _: [llk.deal(rows, cols, kinds, seed=seed, rules=rules) for seed in used],
        units=len(used),
        rounds=2,
    )


@pytest.mark.parametrize(
    ("gravity", "low", "high"), [("none", 0.02, 0.1), ("none", 0.9, 1), ("down", 0.4, 0.5)]
)
def test_a_deal_to_a_win_rate(measure, sized, gravity, low, high):
    rules, used = llk.Rules(gravity=gravity), seeds(sized(5))
    boards = measure(
        "an 8x18 deal to a win rate",
        f"{low} to {high}, gravity {gravity}",
        lambda _: [llk.deal(8, 18, 36, seed=s, rules=rules, win_rate=(low, high)) for s in used],
        units=len(used),
        rounds=1,
    )
    assert all(low <= llk.win_rate(board) <= high for board in boards)
