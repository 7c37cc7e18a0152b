from collections.abc import Iterable
class A: ...
def f() -> list[Iterable[tuple[int, A]]]:
    value = {A()} - {object()}
    return [enumerate(value)]
