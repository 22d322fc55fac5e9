from ._flood cimport Flood
from ._grid cimport Cell, Grid


# The ends and corners in the caller's coordinates, or None. Fewest turns, then fewest steps.
cdef tuple best_route(Flood* flood, const Grid* grid, Cell a, Cell b)


cdef inline tuple unpadded(Cell cell):
    return (cell.row - 1, cell.col - 1)
