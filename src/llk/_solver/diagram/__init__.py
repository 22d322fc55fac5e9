"""The search over sets of positions, for gravity along one axis."""
