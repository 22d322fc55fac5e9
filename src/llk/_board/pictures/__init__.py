"""Pictures of boards: `layout` describes one as shapes, which `svg` and `png` render."""
