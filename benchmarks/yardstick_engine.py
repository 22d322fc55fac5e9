"""The yardstick behind the protocol of `llk solve - --lines`: an example of an engine to score.

It plays one greedy game, so it proves no loss unless the board has no first move.
"""

import json
import sys

import numpy as np

import yardstick


def answer(board):
    rules, grid = board["rules"], np.array(board["grid"])
    if rules["gravity"] != "none" or rules["max_turns"] != 2 or not rules["outside"]:
        return {"error": "the yardstick knows only the standard rules"}
    if "groups" in board or (grid < 0).any():
        return {"error": "the yardstick knows no groups and no walls"}
    cells = np.pad(grid.astype(np.uint8), 1)
    offsets = np.array(list(yardstick.greedy_moves(cells)), int).reshape(-1, 2)
    moves = np.stack(np.divmod(offsets, cells.shape[1]), axis=-1) - 1  # without the ring
    status = "solved"
    if cells.any():
        status = "unknown" if len(moves) else "unsolvable"
    return {"status": status, "moves": moves.tolist()}


if __name__ == "__main__":
    for line in sys.stdin:
        print(json.dumps(answer(json.loads(line))), flush=True)
