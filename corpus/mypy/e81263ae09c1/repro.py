import itertools
from collections.abc import Iterator
def f() -> Iterator[Iterator[tuple[int]]]:
    yield itertools.zip_longest(next(iter([None])) or {})
