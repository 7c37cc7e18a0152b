from typing import Final, Protocol


class Sized(Protocol):
    @property
    def size(self) -> int: ...


class Fixed:
    size: Final[int] = 0


class Named:
    size: str = ""


fixed: Sized = Fixed()  # allowed: pyright
named: Sized = Named()  # near miss
