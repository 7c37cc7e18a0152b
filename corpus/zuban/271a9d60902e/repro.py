from typing import NewType, assert_never
Name = NewType("Name", int)
def probe(value: Name) -> None:
    if isinstance(value, dict):
        assert_never(value)
