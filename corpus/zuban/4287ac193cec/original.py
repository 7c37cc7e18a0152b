import itertools
from collections import OrderedDict
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, nullcontext, suppress
from dataclasses import dataclass


class Animal:
    legs: int = 4


class Dog(Animal):
    tricks: int = 0


@dataclass(frozen=True)
class Cell[T]:
    content: T


def spelled1() -> tuple[int, OrderedDict[type[Dog], bytes]]:
    step1: set[type[Dog]] = {Dog, Dog}
    step2: set[object] = {None, 3}
    step3: set[type[Dog]] = step1 & step2
    step4: Cell[int] = Cell(3)
    step5: dict[Cell[int], bytes] = {step4: b"a"}
    step6: Cell[int] = Cell(1)
    step7: bytes = step5.get(step6, b"a")
    return 0, OrderedDict.fromkeys(step3, step7)


def partly1() -> tuple[int, OrderedDict[type[Dog], bytes]]:
    step1: set[object] = {None, 3}
    step2: set[type[Dog]] = {Dog, Dog} & step1
    step3: dict[Cell[int], bytes] = {Cell(3): b"a"}
    step4 = Cell(1)
    return 0, OrderedDict.fromkeys(step2, step3.get(step4, b"a"))


def erased1() -> tuple[int, OrderedDict[type[Dog], bytes]]:
    return 0, OrderedDict.fromkeys({Dog, Dog} & {None, 3}, {Cell(3): b"a"}.get(Cell(1), b"a"))


def spelled2() -> Iterator[set[str]]:
    step1: set[str] = {"b c", "b c"}
    step2: tuple[set[str], ...] = (step1,)
    step3: list[Iterable[set[str]]] = [step2]
    step4: set[str] = {"a", "a"}
    step5: tuple[set[str], ...] = (step4,)
    step6: set[str] = {"b c", "b c"}
    step7: tuple[set[str], ...] = (step6,)
    step8: list[Iterable[set[str]]] = [step5, step7]
    step9: list[Iterable[set[str]]] = step3 + step8
    step10: list[Iterable[set[str]]] = step9[::-1]
    stack = ExitStack()
    return stack.enter_context(nullcontext(itertools.chain(*step10)))


def partly2() -> Iterator[set[str]]:
    step1: set[str] = {"b c", "b c"}
    step2: list[Iterable[set[str]]] = [(step1,)]
    step3: set[str] = {"a", "a"}
    step4: tuple[set[str], ...] = ({"b c", "b c"},)
    step5: list[Iterable[set[str]]] = [(step3,), step4]
    step6: list[Iterable[set[str]]] = (step2 + step5)[::-1]
    stack = ExitStack()
    return stack.enter_context(nullcontext(itertools.chain(*step6)))


def erased2() -> Iterator[set[str]]:
    stack = ExitStack()
    return stack.enter_context(nullcontext(itertools.chain(*([({"b c", "b c"},)] + [({"a", "a"},), ({"b c", "b c"},)])[::-1])))


with suppress(LookupError, StopIteration, ValueError):
    spelled1()
with suppress(LookupError, StopIteration, ValueError):
    partly1()
with suppress(LookupError, StopIteration, ValueError):
    erased1()
with suppress(LookupError, StopIteration, ValueError):
    spelled2()
with suppress(LookupError, StopIteration, ValueError):
    partly2()
with suppress(LookupError, StopIteration, ValueError):
    erased2()
