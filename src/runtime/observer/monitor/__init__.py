"""Instruments the program and records its run in a `Trace`."""
