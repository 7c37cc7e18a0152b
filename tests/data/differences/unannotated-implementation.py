from typing import overload


@overload
def pad(text: str) -> str: ...
@overload
def pad(text: str, width: int) -> str: ...
def pad(text):  # allowed: mypy zuban
    return text


@overload
def trim(text: str) -> str: ...
@overload
def trim(text: str, width: int) -> str: ...
def trim(text: str) -> str:  # near miss
    return text
