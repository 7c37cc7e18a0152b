from collections.abc import Callable
from typing import Self


class Base(Exception):
    def pipe[R](self, step: Callable[[Self], R]) -> R:
        return step(self)


class First(Base):
    pass


class Second(Base):
    pass


def use(items: list[First] | list[Second]) -> First | Second:
    return items[0].pipe(lambda each: each)


use([First()])
