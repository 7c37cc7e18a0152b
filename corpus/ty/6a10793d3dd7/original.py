from collections.abc import Callable


def traced[**P, R](function: Callable[P, R]) -> Callable[P, R]:
    def wrapper(*args: P.args, **kwargs: P.kwargs) -> R:
        return function(*args, **kwargs)

    return wrapper


class Base:
    @traced
    def fetch(self, key: tuple[bytes, ...]) -> str:
        return "a"


class Child(Base):
    @traced
    async def fetch(self, key: tuple[bytes, ...]) -> str:
        return "bc"


def use(base: Base) -> str:
    return base.fetch((b"a",))


def main() -> None:
    try:
        print()
    finally:
        use(Child())


main()
