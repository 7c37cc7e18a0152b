from collections import namedtuple
x = namedtuple("x", ["left"], defaults=[])
print(*(x().left,))
