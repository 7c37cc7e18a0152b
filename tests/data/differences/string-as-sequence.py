from collections.abc import Iterable, Sequence
from typing import assert_never


def count(names: Sequence[str]) -> None:
    match names:
        case [*_]:
            pass
        case _:
            assert_never(names)  # allowed: pyrefly


def join(names: Sequence[str]) -> None:
    match names:
        case [*_]:
            pass
        case _:
            total: int = names  # allowed: pyrefly


def scan(words: Iterable[str]) -> None:
    match words:
        case [*_]:
            pass
        case _:
            assert_never(words)  # near miss
