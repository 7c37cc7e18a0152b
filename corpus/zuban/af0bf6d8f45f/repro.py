import itertools
from collections.abc import Iterator
def f(x: list[Iterator[object]]) -> None:
    x.append(itertools.chain([0], itertools.islice("", 1)))
