from typing import Protocol


class Closer(Protocol):
    def close(self) -> None: ...


class Door: ...


first: type[Closer] = Closer  # allowed: ty
second: type[Closer] = Door  # near miss
