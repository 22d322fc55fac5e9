"""Prove unsolvable deals and verify each proof: prove_many.py ROWS COLS KINDS PROOFS"""

import itertools
import sys
import time

import numpy as np

import llk

rows, cols, kinds, wanted = map(int, sys.argv[1:])
lemmas, proving, verifying = [], 0.0, 0.0
for seed in itertools.count():
    board, started = llk.deal(rows, cols, kinds, seed=seed, solvable=False), time.process_time()
    if proof := llk.prove(board, time_limit=None):
        proved = time.process_time()
        assert llk.verify(board, proof), f"the proof for seed {seed} fails"
        proving, verifying = proving + proved - started, verifying + time.process_time() - proved
        lemmas.append(len(proof["lemmas"]))
    if len(lemmas) == wanted:
        break
print(
    f"{wanted} proofs from {seed + 1} deals: {proving:.1f} s to prove, {verifying:.1f} s to verify"
)
print(f"lemmas: median {np.median(lemmas):.0f}, mean {np.mean(lemmas):.1f}, most {max(lemmas)}")
