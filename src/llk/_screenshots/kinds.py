"""From the cells' images to their labels and doubts."""

from typing import NamedTuple

import numpy as np

from .._support.errors import BoardError
from .distances import Faces
from .frames import FOREIGN, FRAMED, Frame
from .grid import Floats, Indices, Mask
from .groups import CLOSE_CALL, Links
from .parity import pair_off, usual_count
from .twins import LEAST_DETAIL, TWIN, detail, find_twins, likeness, slopes

EMPTY, WALL, UNKNOWN = 0, -1, -2
NO_BOARD = "found no board in the image: nothing in it looks like pairs of tiles on a grid"


class Style(NamedTuple):
    """How one game looks, which a reading learns and hands on to the next."""

    frame: Frame
    framed: bool  # whether its tiles have frames at all
    detail: float  # of a typical face
    trust: Floats
    tolerance: float
    samples: Floats  # a cell for each label
    labels: Indices


class Labelling(NamedTuple):
    labels: Indices
    doubtful: Mask
    style: Style


def learn_style(cells: Floats) -> Style:
    first, second, standing = find_twins(cells)
    if not standing.any():
        raise BoardError(NO_BOARD)
    first, second = first[standing > 0], second[standing > 0]
    frame, faces = Frame.of(cells[first]), Faces(cells[first])
    framed = bool(np.quantile(frame.fit(cells[first]).min(1), 0.3) > FRAMED)
    trust = Faces(cells).trust(first, second)
    tolerance = Links.among(faces, trust).tolerance(np.ones(len(first), bool))
    typical = float(np.median(detail(slopes(cells[first]))))
    return Style(frame, framed, typical, trust, tolerance, cells[:0], first[:0])


def label_cells(cells: Floats, style: Style, walls: Indices) -> Labelling:
    count = len(cells)
    cells = np.concatenate([cells, style.samples])
    known = np.concatenate([np.full(count, UNKNOWN), style.labels])
    known[walls] = WALL
    changes, fit = slopes(cells), style.frame.fit(cells)
    details = detail(changes)
    busy = details > max(LEAST_DETAIL, style.detail / 6)
    framed = fit.min(1) > FRAMED
    alike = likeness(changes, changes)
    np.fill_diagonal(alike, 0)

    links = Links.among(Faces(cells), style.trust)
    a, b = links.first, links.second
    # Only its frame tells a blank tile from a plain background of its colour.
    comparable = busy[a] | busy[b] | (framed[a] == framed[b])
    group = links.groups(comparable & (links.distances <= style.tolerance), len(cells))
    members = np.bincount(group)
    sizes = np.bincount(group[:count], minlength=len(members))

    def most(marked: Mask) -> Mask:
        return np.asarray(2 * np.bincount(group, marked) >= members)

    named = np.full(len(members), UNKNOWN)
    named[group[known != UNKNOWN]] = known[known != UNKNOWN]
    doubts = np.zeros(len(members), bool)
    doubts[group[(known != UNKNOWN) & (known != named[group])]] = True

    is_new = named == UNKNOWN
    is_busy, is_framed = most(busy), most(framed)
    is_foreign = most(fit.max(1) < FOREIGN) & style.framed
    twinned = is_busy & (members > 1) & most(alike.max(1) > TWIN - 0.15)
    tile = (named > 0) | is_new & is_busy & (is_framed & style.framed | twinned & ~is_foreign)
    largest = sizes[tile].max(initial=0)
    # Unlike the tiles, yet repeated: a wall, an odd kind of tile, or a pattern on the floor.
    strange = is_new & twinned & is_foreign & (sizes <= largest)
    tile |= strange
    doubts |= strange
    blank = is_new & ~is_busy & is_framed & (sizes <= largest) & style.framed
    if (is_new & ~tile & ~blank).any() or (sizes[blank] == usual_count(sizes[tile])).all():
        tile |= blank
    else:  # some games leave a tile's frame behind
        doubts |= blank

    spare = is_new & ~tile & is_busy & (members == 1)
    parent, unsure = pair_off(group, sizes, tile, spare, named > 0, alike)
    tile[parent != np.arange(len(parent))] = True
    tile[parent[tile]] = True
    group = parent[group]
    sizes = np.bincount(group[:count], minlength=len(members))
    doubtful = doubts[group] | unsure

    usual = usual_count(sizes[tile & (sizes > 0)])
    close = (links.distances < CLOSE_CALL * style.tolerance) & (group[a] != group[b])
    close &= (tile[group[a]] | tile[group[b]]) & comparable
    close &= (sizes[group[a]] != usual) | (sizes[group[b]] != usual)
    smaller = np.where(sizes[group[a]] <= sizes[group[b]], group[a], group[b])
    doubtful |= np.isin(group, smaller[close]) | (tile & (sizes % 2 == 1))[group]

    fresh = [g for g in dict.fromkeys(group[:count].tolist()) if tile[g] and is_new[g]]
    named[fresh] = style.labels.max(initial=0) + 1 + np.arange(len(fresh))
    fresh += np.unique(group[walls]).tolist()
    samples = [np.mean(cells[group == g], axis=0, keepdims=True) for g in fresh]
    style = style._replace(
        samples=np.concatenate([style.samples, *samples]),
        labels=np.concatenate([style.labels, named[fresh]]),
    )
    labels = np.where(named == UNKNOWN, EMPTY, named)[group[:count]]
    return Labelling(labels, doubtful[:count], style)
