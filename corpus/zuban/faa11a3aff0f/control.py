from collections.abc import Iterator
def f() -> Iterator[frozenset[frozenset[int]]]:
    value = frozenset({3})
    yield frozenset({value: 2}).union([])
