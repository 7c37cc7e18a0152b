from collections.abc import Callable
from typing import Literal, overload


class Channel[T]:
    @overload
    def __init__(self: 'Channel[bytes]', mode: Literal[0]) -> None: ...
    @overload
    def __init__(self: 'Channel[Literal[1, 2]]', mode: Callable[[Literal[-1]], Literal[-1]]) -> None: ...
    def __init__(self, mode: int) -> None:
        self.mode = mode

    def keep(self, item: T) -> T:
        return item


class Narrow(Channel[bytes]):
    pass


def use(mode: Literal[-1]) -> bytes | Literal[1, 2]:
    return Channel[bytes](mode).keep(1)


use(-1)
