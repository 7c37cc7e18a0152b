"""Finds faults in a run: exceptions about types, and values that break an annotation."""
