from typing import Self, TypeVar


class Session:
    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        pass

    def fetch(self) -> int:
        return 1


class First(Session):
    pass


T = TypeVar("T", bound=First)


def use(item: T) -> int:
    return next(map(type(item).fetch, [item]))


use(First())
