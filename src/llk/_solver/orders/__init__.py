"""The searches over the order of the moves."""
