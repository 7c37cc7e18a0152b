from collections.abc import Iterable, Sequence
from typing_extensions import TypeIs


def is_wanted(candidate: object) -> TypeIs[tuple[object, ...]]:
    return isinstance(candidate, tuple)


def probe(value: Iterable[str]) -> None:
    if is_wanted(value):
        inside: int = value
    else:
        outside: Sequence[int] = value


probe(("a", "bc"))
probe(iter(["a"]))
