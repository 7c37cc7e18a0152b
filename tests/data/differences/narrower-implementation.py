from typing import overload


@overload
def parse(text: str) -> object: ...
@overload
def parse(text: bytes) -> int: ...
def parse(text: str | bytes) -> int:  # allowed: mypy zuban
    return 0


@overload
def load(text: str) -> str: ...
@overload
def load(text: bytes) -> int: ...
def load(text: str | bytes) -> int:  # near miss
    return 0
