"""Pictures of cells, labels and routes: `svg` and `png` render `shapes`. It knows no `Board`."""
