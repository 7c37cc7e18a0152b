from collections.abc import Iterable
from typing import Never
from typing_extensions import TypeIs


class Tool:
    weight: int = 1


class Hammer(Tool):
    head: str = "steel"


def is_wanted(candidate: object) -> TypeIs[tuple[Hammer, ...]]:
    return isinstance(candidate, tuple) and all(isinstance(item, Hammer) for item in candidate)


def probe(value: Iterable[range]) -> None:
    if is_wanted(value):
        inside: Never = value
    else:
        outside: Hammer = value


probe((range(1), range(2)))
probe(iter([range(1)]))
