from typing import Protocol


class Shown(Protocol):
    def __repr__(self) -> None: ...  # allowed: zuban


class Plain:
    def __repr__(self) -> None: ...  # near miss
