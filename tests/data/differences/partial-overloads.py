from functools import partial
from typing import overload


@overload
def double(item: int) -> int: ...
@overload
def double(item: str) -> str: ...
def double(item: int | str) -> int | str:
    return item * 2


def prepare(item: int | str) -> None:
    partial(double, item)  # allowed: pyright
    double([item])  # near miss
