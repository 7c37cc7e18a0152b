from collections.abc import Callable, Iterator


class Animal:
    legs: int = 4


class Dog(Animal):
    tricks: int = 0


class Tool:
    weight: int = 1


class Hammer(Tool):
    head: str = "steel"


def yielding[T](item: T) -> Iterator[T]:
    yield item


def apply[*Ts, R](function: Callable[[*Ts], R], *args: *Ts) -> R:
    return function(*args)


def work(first: Dog, second: Hammer) -> Dog:
    return first


def spread(*items: *tuple[Dog, *tuple[Hammer, ...], None]) -> Dog:
    return items[0]


def steps() -> Iterator[None]:
    yield
    result: Dog = apply(work, next(yielding(Dog())), Hammer())
    spread(next(yielding(Dog())), Hammer(), Hammer(), None)
    apply(spread, next(yielding(Dog())), next(yielding(Dog())), None)


list(steps())
