from collections import namedtuple

Span = namedtuple("Span", ["start", "stop"])
Span.__new__.__defaults__ = (0,)
Span(1)  # allowed: mypy pyrefly pyright ty zuban
divmod(1)  # near miss
