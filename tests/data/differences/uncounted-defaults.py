from collections import namedtuple

Span = namedtuple("Span", ["start", "stop"], defaults=[0])
Size = namedtuple("Size", ["width", "height"], defaults=(0,))
Span()  # allowed: pyright
Size()  # near miss
