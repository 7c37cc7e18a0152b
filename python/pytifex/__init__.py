"""Finds, proves and reduces bugs in Python type checkers.

There is no Python interface. Use the `pytifex` command and its JSON.
"""
