"""The padded buffer, gravity, and playing moves and taking them back."""
