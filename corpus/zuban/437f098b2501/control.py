from typing import NewType, assert_never
Name = NewType("Name", str)
def probe(value: str) -> None:
    if isinstance(value, complex):
        assert_never(value)
