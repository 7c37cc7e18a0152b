from typing import Never
from typing_extensions import TypeIs


def is_wanted(candidate: object) -> TypeIs[tuple[object, object]]:
    return isinstance(candidate, tuple) and len(candidate) == 2


def probe(value: tuple[int, *tuple[bytes, ...]]) -> None:
    if is_wanted(value):
        inside: Never = value
    else:
        outside: int = value


probe((1,))
probe((1, b"a"))
