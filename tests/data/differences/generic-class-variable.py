from typing import ClassVar


class Pool[T]:
    spare: ClassVar[list[T]]  # allowed: mypy
    size: ClassVar[int, int]  # near miss
