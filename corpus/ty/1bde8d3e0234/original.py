from collections.abc import Callable


def traced[**P, R](function: Callable[P, R]) -> Callable[P, R]:
    def wrapper(*args: P.args, **kwargs: P.kwargs) -> R:
        return function(*args, **kwargs)

    return wrapper


class Base:
    @traced
    def fetch(self, key: str) -> dict[str, int]:
        return {"k": 1}


class Child(Base):
    @traced
    def fetch(self, key: str, more: int) -> dict[str, int]:
        return {"k": 20}


def use(base: Base) -> dict[str, int]:
    return base.fetch("a")


match [0]:
    case [_, *_]:
        use(Child())
