class Animal:
    legs: int = 4


class Dog(Animal):
    tricks: int = 0


class First(tuple[Dog, bytes]):
    pass


def use[T: First | range](item: T) -> tuple[bytes, Dog]:
    if isinstance(item, First):
        return [(right, left) for left, right in [item]][0]
    raise TypeError(item)


use(First((Dog(), b"a")))
