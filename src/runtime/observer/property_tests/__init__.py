"""Calls a program's functions with generated, well-typed arguments."""
