"""This module exists so that Python code can name each `Feature` of tunables.pxd."""
