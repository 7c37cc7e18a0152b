from functools import partial
from typing import TypeGuard


class Tester:
    def __call__(self, candidate: object, hint: object) -> TypeGuard[int]:
        return isinstance(candidate, int)


def probe(value: int | bytes, spare: int | bytes) -> None:
    if partial(Tester(), value)(spare):
        first: int = value
        second: int = spare
    else:
        third: bytes = value
        fourth: bytes = spare


probe(1, b"a")
probe(b"a", 1)
