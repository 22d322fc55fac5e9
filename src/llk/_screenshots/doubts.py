"""Kinds that may be wrong."""

import numpy as np

from . import thresholds as tuned
from .evidence import Evidence
from .faces import FaceImages
from .grid import EMPTY, Indices, Mask
from .kinds import FoundKinds
from .labelling import Labelling
from .links import Links


def doubtful_kinds(seen: Evidence, kinds: FoundKinds, found: Labelling) -> Mask:
    """Marks cells on the screen."""
    doubtful = kinds.unsure | _close_calls(seen, kinds)
    return np.asarray(doubtful[seen.on_screen] | found.odd())


def repainted(before: Indices, now: Indices, last_known: int) -> Mask:
    """Marks the tiles that got new labels because their looks changed, as under a blur.

    Only a new deal brings new faces, and it also parts the tiles that had one label.
    """
    if now.max() <= last_known:
        return np.zeros(len(now), bool)
    both = (before > EMPTY) & (now > EMPTY)
    partners = np.triu(before[both, None] == before[both], 1)
    still_partners = partners & (now[both, None] == now[both])
    same_deal = 2 * still_partners.sum() > partners.sum()
    return np.asarray(same_deal & both & (now > last_known))


def two_faces_in_one(seen: Evidence, kinds: FoundKinds) -> Mask:
    """Marks the kinds on the screen that a smaller tolerance would split into even parts.

    A wide gap between distances sets the tolerance, so two faces as alike as B and 8 may both fall
    inside it. They leave a narrower gap of their own, above the noise in all the other kinds.
    """
    tiles, style = kinds.tiles & seen.on_screen, seen.style
    # It takes two pairs to hide two faces, and equal counts show that none are hidden.
    suspects = tiles & (kinds.sizes >= 4) & (kinds.sizes != kinds.usual_size(tiles))
    if suspects.any():
        # The evidence has only the links that the tolerance needs, which may not be the shortest.
        faces = FaceImages(seen.cells[tiles], style.see_through)
        links = Links.among(faces, style.trust, tuned.FAINT)
        suspects[tiles] &= links.parted_evenly(style.tolerance, tiles.sum())
    return np.asarray(suspects[seen.on_screen])


def _close_calls(seen: Evidence, kinds: FoundKinds) -> Mask:
    """Where a distance is near the tolerance, the lesser of its two kinds is in doubt."""
    kind, tiles, sizes = kinds.kind, kinds.tiles, kinds.sizes
    a, b, distances = seen.links
    ratio = (distances + tuned.FAINT) / (seen.style.tolerance + tuned.FAINT)
    # A stray that joined its kind from not much further shows that noise reaches so far.
    strays = tiles[a] & (kind[a] == kind[b]) & (seen.look[a] != seen.look[b])
    noise = ratio[strays & (ratio < tuned.CLOSE_CALL**2)].max(initial=1)
    close = ratio < noise * tuned.CLOSE_CALL
    settled = (sizes == kinds.usual_size(tiles)) | kinds.grouped  # by equal counts, or the caller
    close &= (tiles[a] | tiles[b]) & ~(settled[a] & settled[b]) & (kind[a] != kind[b])
    return np.isin(kind, np.where(sizes[a] <= sizes[b], kind[a], kind[b])[close])
