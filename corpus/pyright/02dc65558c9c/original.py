from collections.abc import Callable, Sequence


def enclosed[T](item: T) -> Callable[[], T]:
    def give() -> T:
        return item

    return give


def compose[First, Middle, Last](outer: Callable[[Middle], Last], inner: Callable[[First], Middle]) -> Callable[[First], Last]:
    def composed(item: First) -> Last:
        return outer(inner(item))

    return composed


def listed[T](item: T) -> list[T]:
    return [item]


def head[T](items: Sequence[T]) -> T:
    return items[0]


def exact(item: int) -> int:
    return item


try:
    raise ValueError
except ValueError:
    first: int = compose(head, listed)(enclosed(1)())
    second: list[list[int]] = compose(listed, listed)(enclosed(1)())
    third: int = compose(exact, head)([enclosed(1)()])
    fourth: Callable[[int], list[int]] = compose(listed, exact)
    fourth(enclosed(1)())
