from typing import Protocol


class Source(Protocol):
    def read(self, size: int) -> bytes: ...


class Pipe:
    def read(self, limit: int) -> bytes:
        return b""


class Tape:
    def read(self, label: str) -> bytes:
        return b""


first: Source = Pipe()  # allowed: mypy
second: Source = Tape()  # near miss
