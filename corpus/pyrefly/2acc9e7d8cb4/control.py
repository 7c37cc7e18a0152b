import itertools
from collections.abc import Iterator
value = reversed((0.25,))
x: Iterator[tuple[float, ...]] = itertools.combinations(itertools.takewhile(bool, value), 0)
