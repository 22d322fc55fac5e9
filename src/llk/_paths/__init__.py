"""The parts of route search: pair tests, floods, sweeps and move lists."""
