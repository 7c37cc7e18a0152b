import itertools
from collections.abc import Iterator
def f() -> Iterator[tuple[Iterator[tuple[int, str]], ...]]:
    value = {(3, "a")} - {True}
    yield itertools.tee(value)
