from collections import namedtuple
x = namedtuple("x", ["left"], defaults=[])
x()
