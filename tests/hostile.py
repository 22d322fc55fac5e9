"""Arbitrary input, and what must hold of any board that comes of it."""

import pickle

import numpy as np
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

import llk

import oracle

small = st.integers(-2, 5)
scalars = st.one_of(
    small, st.none(), st.booleans(), st.integers(), st.floats(), st.text(max_size=3),
    st.sampled_from([".", "#", "down", 2**31, 2**63, -(2**63) - 1, 10**400]),
)  # fmt: skip
json_values = st.recursive(
    scalars,
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=2), inner, max_size=2)
    ),
    max_leaves=8,
)
shapes = arrays.array_shapes(min_dims=2, max_dims=2) | arrays.array_shapes(min_dims=0, min_side=0)
dtypes = arrays.scalar_dtypes() | arrays.unicode_string_dtypes(max_len=2) | arrays.array_dtypes()
views = st.sampled_from([lambda a: a, np.transpose, np.flip, lambda a: np.tile(a, 2)[..., ::2]])
any_arrays = st.builds(lambda array, view: view(array), arrays.arrays(dtypes, shapes), views)
tables = st.integers(1, 3).flatmap(
    lambda n: st.lists(st.lists(small | scalars, min_size=n, max_size=n), min_size=1, max_size=3)
)
anything = st.one_of(
    json_values, any_arrays, tables, st.tuples(small, small), st.binary(max_size=3), st.sets(small)
)


ODDITIES = [
    None, True, 0, -1, 0.5, 2**31, 2**63, -(2**63) - 1, 10**400, float("nan"), float("inf"), "",
    "1", b"1", [], [[]], {}, {1}, np.zeros(0), np.zeros((2, 2, 2), int), np.timedelta64(1),
]  # fmt: skip


def look_alikes(value):
    """Values that may well pass for this one."""
    if type(value) in (int, float):
        number = np.array(value)
        return [value - 1, value + 1, value + 2**32, float(value), number, number[()]]
    if isinstance(value, str):
        return [value.upper(), value[1:], value * 2, np.str_(value)]
    if isinstance(value, list | tuple):
        return [value[::-1], value[1:], value * 2, list(value), tuple(value), iter(value)]
    if isinstance(value, llk.Board):
        return [value.to_array(), llk.Board(value, llk.Rules(0, gravity="in")), llk.Board([[0]])]
    return []


def with_one_part_spoilt(whole):
    """Yields copies in which one part, at any depth, is a look-alike or an oddity."""
    if not isinstance(whole, list | tuple | dict):
        return
    parts = whole if isinstance(whole, dict) else dict(enumerate(whole))
    for key, part in parts.items():
        for spoilt in (*look_alikes(part), *ODDITIES, *with_one_part_spoilt(part)):
            changed = parts | {key: spoilt}
            yield changed if isinstance(whole, dict) else type(whole)(changed.values())


def assert_works(board):
    """The board can be played, and the oracle agrees with what happens."""
    grid = np.where(board.cells == 255, -1, board.cells.astype(int))[1:-1, 1:-1].tolist()
    solution = llk.solve(board, time_limit=0.01)
    assert len(oracle.tiles(oracle.replay(grid, solution.moves, board.rules))) == solution.remaining
    assert pickle.loads(pickle.dumps(board)) == board
    assert str(board).count("\n") == board.shape[0] - 1


def loaded(load, source):
    """None if it is refused. What is done with the result must stay outside this excuse."""
    try:
        return load(source)
    except llk.BoardError:
        return None
