"""Follows a fault back through the run, to learn whether a checker could have known of it."""
