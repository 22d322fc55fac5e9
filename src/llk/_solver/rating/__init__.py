"""How hard a board is, measured by random play."""
