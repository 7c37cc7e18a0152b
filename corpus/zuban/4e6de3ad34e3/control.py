import itertools
from collections.abc import Iterable
from pathlib import PurePath
def f() -> Iterable[tuple[PurePath, ...]]:
    value = {PurePath("a/b")} & {True}
    return itertools.permutations(value)
