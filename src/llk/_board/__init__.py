"""`Board`: from the caller's labels and coordinates to kinds and cells."""
