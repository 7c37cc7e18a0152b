from collections.abc import Iterable
class A: ...
def f() -> list[Iterable[tuple[int, A]]]:
    return [enumerate({A()} - {object()})]
