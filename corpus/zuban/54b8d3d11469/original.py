import asyncio
from contextlib import ExitStack, nullcontext, suppress
from dataclasses import dataclass
from pathlib import PurePath


@dataclass(frozen=True)
class Cell[T]:
    content: T


async def spelled1() -> set[Cell[int]]:
    step1: Cell[int] = Cell(2)
    step2: Cell[int] = Cell(1)
    step3: tuple[Cell[int], ...] = (step1, step2)
    step4: set[Cell[int]] = set(step3)
    step5: list[object] = [True, 2]
    step6: set[object] = set(step5)
    return await asyncio.sleep(0, step4 - step6)


async def partly1() -> set[Cell[int]]:
    step1 = Cell(1)
    return await asyncio.sleep(0, set((Cell(2), step1)) - set([True, 2]))


async def erased1() -> set[Cell[int]]:
    return await asyncio.sleep(0, set((Cell(2), Cell(1))) - set([True, 2]))


def spelled2() -> set[PurePath]:
    step1: list[PurePath] = [PurePath("a/b")]
    step2: set[PurePath] = set(step1)
    step3: list[int | None] = [None]
    step4: list[list[int | None]] = [step3]
    step5: set[object] = {(lambda a: 1)(item) for item in step4}
    stack = ExitStack()
    return stack.enter_context(nullcontext(step2 - step5))


def partly2() -> set[PurePath]:
    step1: list[PurePath] = [PurePath("a/b")]
    step2: list[list[int | None]] = [[None]]
    step3: set[object] = {(lambda a: 1)(item) for item in step2}
    stack = ExitStack()
    return stack.enter_context(nullcontext(set(step1) - step3))


def erased2() -> set[PurePath]:
    stack = ExitStack()
    return stack.enter_context(nullcontext(set([PurePath("a/b")]) - {(lambda a: 1)(item) for item in [[None]]}))


with suppress(LookupError, StopIteration, ValueError):
    list(spelled1().__await__())
with suppress(LookupError, StopIteration, ValueError):
    list(partly1().__await__())
with suppress(LookupError, StopIteration, ValueError):
    list(erased1().__await__())
with suppress(LookupError, StopIteration, ValueError):
    spelled2()
with suppress(LookupError, StopIteration, ValueError):
    partly2()
with suppress(LookupError, StopIteration, ValueError):
    erased2()
