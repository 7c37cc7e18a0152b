from contextlib import suppress
from dataclasses import dataclass
from pathlib import PurePath


@dataclass(frozen=True)
class Cell[T]:
    content: T


def spelled1() -> None:
    step1: PurePath = PurePath().joinpath()
    result: str = step1.name
    print(result)


def partly1() -> None:
    result: str = PurePath().joinpath().name
    print(result)


def spelled2(given: tuple[Cell[int], ...] | None) -> tuple[Cell[int], ...]:
    step1: Cell[int] = Cell(2)
    step2: Cell[int] = Cell(1)
    step3: Cell[int] = Cell(3)
    step4: Cell[int] = Cell(1)
    step5: list[Cell[int]] = [step3, step4]
    def step6(a: Cell[int]) -> tuple[int, str]:
        return (lambda b: (3, "b c"))(a)
    step7: Cell[int] = min(step1, step2, *step5, key=step6)
    step8: bool = 3 < 1
    step9: dict[Cell[int], int] = {step7: step8}
    if given is None:
        given = tuple(step9)
    return given


def partly2(given: tuple[Cell[int], ...] | None) -> tuple[Cell[int], ...]:
    step1 = Cell(2)
    step2: Cell[int] = Cell(1)
    step3: Cell[int] = Cell(1)
    step4: list[Cell[int]] = [Cell(3), step3]
    def step5(a: Cell[int]) -> tuple[int, str]:
        return (lambda b: (3, "b c"))(a)
    if given is None:
        given = tuple({min(step1, step2, *step4, key=step5): 3 < 1})
    return given


def erased2(given: tuple[Cell[int], ...] | None) -> tuple[Cell[int], ...]:
    if given is None:
        given = tuple({min(Cell(2), Cell(1), *[Cell(3), Cell(1)], key=lambda a: (lambda b: (3, "b c"))(a)): 3 < 1})
    return given


with suppress(LookupError, StopIteration, ValueError):
    spelled1()
with suppress(LookupError, StopIteration, ValueError):
    partly1()
with suppress(LookupError, StopIteration, ValueError):
    spelled2(None)
with suppress(LookupError, StopIteration, ValueError):
    partly2(None)
with suppress(LookupError, StopIteration, ValueError):
    erased2(None)
