"""Local search over whole lines of play. It finds wins, and proves nothing."""
