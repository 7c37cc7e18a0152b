from typing import Self


class Base:
    def __init__(self, size: int) -> None: ...


class Shared(Base):
    def __new__(cls) -> Self:
        return object.__new__(cls)


Shared()  # allowed: zuban
Base()  # near miss
