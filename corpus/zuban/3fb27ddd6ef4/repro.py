from typing import NewType, assert_never
UserId = NewType("UserId", int)
def probe(value: UserId) -> None:
    if isinstance(value, bytes):
        assert_never(value)
