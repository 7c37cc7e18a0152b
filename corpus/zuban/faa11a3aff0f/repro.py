from collections.abc import Iterator
def f() -> Iterator[frozenset[frozenset[int]]]:
    yield frozenset({frozenset({3}): 2}).union([])
