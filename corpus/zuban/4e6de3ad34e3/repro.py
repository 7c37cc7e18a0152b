import itertools
from collections.abc import Iterable
from pathlib import PurePath
def f() -> Iterable[tuple[PurePath, ...]]:
    return itertools.permutations({PurePath("a/b")} & {True})
