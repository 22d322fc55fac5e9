"""`llk bot`, which plays a game on the screen. docs/bot.md tells how its parts work together."""
