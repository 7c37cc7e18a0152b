"""Runs a program inside the sandbox, and reports the type faults that CPython shows.

`run` is the entry point for a plain run, and `property_tests.search` for generated calls.
In both, `monitor` records the run, `faults` finds what went wrong in it, `slicing` decides
whether a checker could have known, and `report` sends the result.
"""
