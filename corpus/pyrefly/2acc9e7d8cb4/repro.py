import itertools
from collections.abc import Iterator
x: Iterator[tuple[float, ...]] = itertools.combinations(itertools.takewhile(bool, reversed((0.25,))), 0)
