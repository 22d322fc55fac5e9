"""Prove unsolvable deals and verify each proof: prove_many.py ROWS COLS KINDS PROOFS [GRAVITY]"""

import itertools
import sys
import time

import numpy as np

import llk

from deals import SEED


def size_of(proof):
    """How many lemmas it has, or how many edges."""
    if "lemmas" in proof:
        return len(proof["lemmas"])
    return sum(len(node) for row in proof["diagram"] for node in row)


rows, cols, kinds, wanted = map(int, sys.argv[1:5])
rules = llk.Rules(gravity=sys.argv[5] if len(sys.argv) > 5 else "none")
sizes, proving, verifying = [], 0.0, 0.0
for seed in itertools.count(SEED):
    board = llk.deal(rows, cols, kinds, seed=seed, rules=rules, solvable=False)
    started = time.process_time()
    try:
        proof = llk.prove(board, time_limit=None, work_limit=10**8)
    except TimeoutError as error:
        print(f"seed {seed}: {error}")
        continue
    if proof:
        proved = time.process_time()
        assert llk.verify(board, proof), f"the proof for seed {seed} fails"
        proving, verifying = proving + proved - started, verifying + time.process_time() - proved
        sizes.append(size_of(proof))
    if len(sizes) == wanted:
        break
print(f"{wanted} proofs from {seed + 1 - SEED} deals")
print(
    f"each: {1000 * proving / wanted:.2f} ms to prove, {1000 * verifying / wanted:.0f} ms to verify"
)
print(f"size: median {np.median(sizes):.0f}, mean {np.mean(sizes):.1f}, most {max(sizes)}")
