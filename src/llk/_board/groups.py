"""Labels that link with each other."""

from collections import Counter
from dataclasses import replace
from itertools import chain, islice
from typing import Any

import numpy as np

from .._support.errors import BoardError
from .labels import brief, plain_label
from .legend import EMPTY, WALL, Faces, Groups, Kinds, Legend
from .position import MAX_KINDS


def grouped(legend: Legend, groups: Any) -> Legend:
    """The legend in which each group's faces have the kind of the lowest of them."""
    if type(groups) in (list, tuple) and not groups and not legend.groups:
        return legend
    groups = checked_groups(groups)
    face_of = {legend.label(face): face for face in range(1, WALL)}
    kind_of = np.arange(256, dtype=np.uint8)
    for group in groups:
        for label in group:
            if label == legend.label(EMPTY) or label in legend.walls:
                meaning = "a wall" if label in legend.walls else "an empty cell"
                raise BoardError(f"{label!r} means {meaning}, so it cannot be in a group")
        faces = [face_of[label] for label in group if label in face_of]
        kind_of[faces] = min(faces, default=EMPTY)
    return replace(legend, groups=groups, kind_of=kind_of if groups else None)


def checked_groups(groups: Any) -> Groups:
    checked: list[tuple[Any, ...]] = []
    for group in _items(groups, "groups is a list of groups"):
        labels = _items(group, "each group is a list of labels")
        checked.append(tuple(dict.fromkeys(map(plain_label, labels))))
    counts = Counter(chain.from_iterable(checked))
    if shared := [label for label, count in counts.items() if count > 1]:
        raise BoardError(f"{shared[0]!r} is in two groups")
    return tuple(group for group in checked if len(group) > 1)  # a label alone joins nothing


def _items(values: Any, expected: str) -> list[Any]:
    if isinstance(values, str | bytes) or not np.iterable(values):
        raise BoardError(f"{expected}, not {brief(values)}")
    items = list(islice(values, MAX_KINDS + 1))
    if len(items) > MAX_KINDS:
        raise BoardError(f"{expected}, and may hold at most {MAX_KINDS}")
    return items


def same_groups(ours: Groups, theirs: Groups) -> bool:
    return ours == theirs or set(map(frozenset, ours)) == set(map(frozenset, theirs))


def matched(faces: Faces, kinds: Kinds, legend: Legend) -> Faces:
    """A row of tiles, with as few as possible moved, so that it has these kinds."""
    arranged, own_kinds = faces.copy(), legend.kinds(faces)
    wrong = np.flatnonzero(own_kinds != kinds)
    targets, sources = (wrong[row[wrong].argsort(kind="stable")] for row in (kinds, own_kinds))
    arranged[targets] = faces[sources]
    return arranged
