"""All that other layers may use of a `Board`, beyond its public members.

Files, the dealer and the window work in faces, and leave labels to the legend. The game and the
solver need its history. Only this folder touches the private members, which ruff's SLF001 checks.
"""

from .board import Board
from .legend import Faces, Legend

# Making boards
from_faces = Board._from_faces
restored = Board._restored
snapshot = Board._snapshot
mended = Board._mended

# Cells and counts
checked_cell = Board._cell
face_at = Board._face_at
face_counts = Board._face_counts
tile_labels = Board._tile_labels
odd_kinds = Board._odd_kinds

# History
push_all = Board._push_all
unplayed = Board._unplayed
progress_of = Board._progress


def legend_of(board: Board) -> Legend:
    return board._legend


def faces_of(board: Board, *, ring: bool = False) -> Faces:
    """A live view of each cell's face."""
    return board._padded_faces if ring else board._faces
