import itertools
from collections.abc import Iterator
def f(x: list[Iterator[object]]) -> None:
    value = itertools.chain([0], itertools.islice("", 1))
    x.append(value)
