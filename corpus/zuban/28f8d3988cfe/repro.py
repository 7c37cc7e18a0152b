from collections.abc import Callable, Iterable
from typing import Concatenate
def make(*args: *tuple[object, *tuple[int, ...]]) -> None: ...
results: Iterable[Callable[Concatenate[object, ...], object]] = [make for _ in range(1)]
