"""Counts how many planted faults `pytifex infer`, pyright and pyrefly report.

See "Error reports" in docs/infer.md for the method and the results.
"""
