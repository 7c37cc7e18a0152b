import asyncio
from collections.abc import Callable
from typing import Protocol, Self


def traced[**P, R](function: Callable[P, R]) -> Callable[P, R]:
    def wrapper(*args: P.args, **kwargs: P.kwargs) -> R:
        return function(*args, **kwargs)

    return wrapper


class Base(Protocol):
    async def refreshed(self) -> Self:
        return self

    @traced
    def touched(self) -> Self:
        return self


class First(Base):
    pass


class Second(Base):
    pass


def use(items: list[First] | list[Second]) -> First | Second:
    return asyncio.run(items[0].refreshed())


use([First()])
