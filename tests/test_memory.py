"""Memory stays flat. Each case has an interpreter to itself, and reports its growth."""

import sys

import pytest

PROGRAM = """
import contextlib, pickle, llk

def resident():
    return int(open("/proc/self/statm").read().split()[1]) * 4096

falling = llk.deal(8, 18, 36, seed=1, rules=llk.Rules(gravity="in"))
rules = [llk.Rules(), llk.Rules(3, outside=False), llk.Rules(gravity="down")]

def cycle(i):
    falling.push(*falling.find_move())
    falling.pop()

def solve(i):
    llk.solve(llk.deal(6, 10, 15, seed=i, rules=rules[i % 3], solvable=False), time_limit=0.001)

def everything_else(i):
    board = pickle.loads(pickle.dumps(llk.deal(6, 10, 15, seed=i, rules=rules[i % 3]).shuffled(i)))
    board.route(*board.moves()[0]), llk.replay(board, llk.playout(board))
    with contextlib.suppress(llk.IllegalMoveError):
        board.push((0, 0), (0, 0))

for i in range(1000):
    {step}(i)
before = resident()
for i in range({times}):
    {step}(i)
print(resident() - before)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize(
    ("step", "times"), [("cycle", 1_000_000), ("solve", 10_000), ("everything_else", 10_000)]
)
def test_no_growth(python, step, times):
    assert int(python("-c", PROGRAM.format(step=step, times=times)).stdout) < 1 << 20


WORKERS = """
import re, llk
from llk._solver.jobs import Feature, Job

def size(name):
    return int(re.search(name + r":\\s*(\\d+)", open("/proc/self/status").read())[1]) >> 10

board = llk.deal(9, 16, 36, seed=3, rules=llk.Rules(gravity="in"), solvable=False)
job = Job(board, workers=16, switched_off=1 << Feature.BREADTH_FIRST)
job.leave_memory(32 << 20)
before = size("VmRSS")
job.run(float("inf"), 4 * 10**7)
print(job.overflows, size("VmHWM") - before)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_many_workers_keep_to_the_memory_cap(python):
    overflows, mib = map(int, python("-c", WORKERS).stdout.split())
    assert overflows > 1 and mib < 32


FLOOD = """
import re, llk, numpy as np

def size(name):
    return int(re.search(name + r":\\s*(\\d+)", open("/proc/self/status").read())[1]) << 10

grid = np.zeros((4096, 4096), np.int8)
grid[1999:2002, 1999:2002] = -1
grid[2000, 2001] = grid[2000, 2002] = 0
grid[1999:2002, 2003] = grid[1999, 2002] = grid[2001, 2002] = -1
grid[0, 0] = grid[2000, 2000] = 1
board = llk.Board(grid, llk.Rules(None))
before = size("VmRSS")
assert not board.can_link((0, 0), (2000, 2000)) and not board.has_move()
print((size("VmRSS") - before) / grid.size)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_a_flood_of_the_whole_board_takes_under_a_byte_a_cell(python):
    assert float(python("-c", FLOOD).stdout) < 1
