import itertools
from collections.abc import Iterator
def f() -> Iterator[tuple[Iterator[tuple[int, str]], ...]]:
    yield itertools.tee({(3, "a")} - {True})
