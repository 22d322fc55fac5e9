"""Reads a screenshot again under another threshold, repeating only the stages that use it."""

import contextlib
import sys
from unittest import mock

from llk._screenshots import grid, images, lattice, placing, steps

SLOW_STAGES = {
    images: ["as_rgb"],
    grid.PixelGrid: ["cut"],
    placing: ["likely_pitches", "find_lattice", "board_cells", "made_exact"],
    lattice: ["made_exact"],
    steps: ["learn_style", "measure"],
}


class StageCache:
    """What each slow stage returned in one reading, and the names that its code used."""

    def __init__(self):
        self._results, self._running, self._changed = {}, [], None

    def record(self, read):
        sys.setprofile(self._note_names)
        try:
            return self.replay(read, changed=None)
        finally:
            sys.setprofile(None)

    def replay(self, read, changed):
        """`changed` is the name whose value is no longer the one that was recorded."""
        self._changed = changed
        with contextlib.ExitStack() as patches:
            for owner, names in SLOW_STAGES.items():
                for name in names:
                    cached = self._cached(getattr(owner, name))
                    patches.enter_context(mock.patch.object(owner, name, cached))
            return read()

    def _note_names(self, frame, event, _):
        if event == "call":
            for names in self._running:
                names.update(frame.f_code.co_names)

    def _cached(self, stage):
        def cached(*arguments):
            # An earlier stage hands on the very object that it did before, unless it ran again.
            key = stage, *(a if isinstance(a, grid.PixelGrid) else id(a) for a in arguments)
            if self._changed is None:
                self._running.append({stage.__name__})
                result = stage(*arguments)
                self._results[key] = result, self._running.pop(), arguments  # keeps the ids taken
                return result
            if key in self._results and self._changed not in self._results[key][1]:
                return self._results[key][0]
            return stage(*arguments)

        return cached
