"""Pictures of cells, labels and routes. It knows no `Board`.

`diagram` and `sheet` lay out what there is to show as `shapes`, which `svg` and `png` render.
"""
