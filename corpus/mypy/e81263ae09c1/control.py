import itertools
from collections.abc import Iterator
def f() -> Iterator[Iterator[tuple[int]]]:
    value = next(iter([None]))
    yield itertools.zip_longest(value or {})
