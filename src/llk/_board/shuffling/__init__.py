"""Rearranging tiles so that they can be cleared."""
