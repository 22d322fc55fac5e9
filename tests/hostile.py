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
