"""The Tkinter front end. It holds no rules: those are in `Game` and below."""
