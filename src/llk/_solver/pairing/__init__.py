"""The exact search without gravity, over which tile pairs with which."""
