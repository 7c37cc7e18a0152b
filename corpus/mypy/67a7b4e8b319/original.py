from collections.abc import Callable


class Record[*Ts]:
    def __init__(self, *cells: *Ts) -> None:
        self.cells = cells


class Meta(type):
    def __call__(cls) -> Record[int, str]:
        return Record(0, "a")


class Odd(metaclass=Meta):
    def __init__(self, never: int) -> None:
        pass


def build[T](factory: Callable[[], T]) -> T:
    return factory()


made: Record[int, str] = Odd()
