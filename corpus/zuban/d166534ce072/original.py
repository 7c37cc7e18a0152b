from collections import ChainMap, OrderedDict
from collections.abc import Iterable
from contextlib import suppress
from enum import Enum
from pathlib import PurePath


class Color(Enum):
    RED = 1
    BLUE = 2


class Animal:
    legs: int = 4


class Dog(Animal):
    tricks: int = 0


def spelled1() -> dict[bool, tuple[str, ...]] | None | bytearray:
    step1: ChainMap[bool, int | str] = ChainMap({True: 2})
    step2: dict[bool, int | str] = {True: "a"}
    step3: ChainMap[bool, int | str] = step1.new_child(m=step2)
    step4: tuple[str, ...] = PurePath("a/b").parts
    step5: OrderedDict[bool, tuple[str, ...]] = OrderedDict.fromkeys(step3, step4)
    return step5.copy()


def partly1() -> dict[bool, tuple[str, ...]] | None | bytearray:
    step1: ChainMap[bool, int | str] = ChainMap({True: 2})
    step2: dict[bool, int | str] = {True: "a"}
    return OrderedDict.fromkeys(step1.new_child(m=step2), PurePath("a/b").parts).copy()


def erased1() -> dict[bool, tuple[str, ...]] | None | bytearray:
    return OrderedDict.fromkeys(ChainMap({True: 2}).new_child(m={True: "a"}), PurePath("a/b").parts).copy()


def spelled2() -> set[Color | Dog | None] | None:
    step1: set[Color] = {Color.RED, Color.BLUE}
    step2: set[object] = {2, True}
    step3: set[Color] = step1 & step2
    step4: tuple[Dog | None, ...] = (Dog(),)
    step5: list[Iterable[Dog | None]] = [step4]
    step6: list[Iterable[Dog | None]] = list(step5)
    return step3.union(*step6)


def partly2() -> set[Color | Dog | None] | None:
    step1: set[Color] = {Color.RED, Color.BLUE}
    step2: set[Color] = step1 & {2, True}
    return step2.union(*list([(Dog(),)]))


def erased2() -> set[Color | Dog | None] | None:
    return ({Color.RED, Color.BLUE} & {2, True}).union(*list([(Dog(),)]))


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
