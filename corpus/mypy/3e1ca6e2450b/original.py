from collections.abc import Callable, Iterable, Sequence
from typing import TypeGuard
from typing_extensions import TypeIs


def is_wanted(candidate: object) -> TypeIs[int]:
    return isinstance(candidate, int)


def select[T](test: Callable[[object], TypeGuard[T]], items: Iterable[object]) -> list[T]:
    return [item for item in items if not test(item)]


mixed: list[int | tuple[*tuple[int, ...], str]] = [1, (0, 0, "a")]
chosen: Sequence[int | None] = list(filter(is_wanted, mixed))
