"""The release's number. pyproject.toml reads it from here."""

VERSION = "0.3.0"
