"""Which problems are certain, which are possible, and which are none."""

import asyncio
import base64
import functools
import inspect
import pickle
import re
import sys
import tty
import types
from collections.abc import Iterable
from typing import Literal, assert_never

import absent

WORD = re.compile(r"\w+")
NOTHING = object()


def first(text):
    return WORD.mach(text)  #! has no attribute `mach`


def shout(text):
    return text.upper()  #? `int` has no attribute `upper`


def calls_shout():
    return shout(1)


def skipped_by_its_caller(is_verbose):
    if is_verbose:
        sys.stdoutt  #! has no attribute `stdoutt`


skipped_by_its_caller(False)


class Queue:
    def __init__(self, limit=3):
        self.items = []
        self.limit = limit

    def put(self, item):
        self.items.apend(item)  #! has no attribute `apend`
        self.limit.upper()

    def drain(self):
        for item in self.drain(1):  #! 1 positional argument too many
            self.itmes  #! has no attribute `itmes`


class Child(Queue):
    def put(self, item):
        super().putt(item)  #? has no attribute `putt`


class Record:
    def __init__(self, **fields):
        self.__dict__.update(fields)

    def show(self):
        self.colour
        self.coluor  #? has no attribute `coluor`


Record(colour=1)


def operands(text: str, seen: set[int], items: list[int]):
    items in text  #! `str` does not support `in` with `list[int]`
    items in seen  #! does not support `in` with `list[int]`
    compile(text, "", "exec", 0, 1)  #? does not accept
    text.split(",", 1, 2)  #! 1 positional argument too many


def dead():
    return 1
    print()  #? unreachable


def other_pythons(data):
    if sys.version_info < (3, 8):
        "".decode()
    if absent.PY2:
        "".decode()  #? has no attribute `decode`
    if not hasattr(base64, "decodebytes"):
        base64.decodestring(data)  #? has no attribute `decodestring`


# None of what follows is a problem.


def left_out_of_stubs(process: asyncio.subprocess.Process):
    code = process.returncode  #: int | None
    return re.Scanner, tty.tcgetattr, types.SimpleNamespace(anything=1).anything


class Hasher(pickle._Pickler):
    def keep(self, value):
        pickle._Pickler.save(self, value, self.framer)
        return inspect.FullArgSpec([], None, None, None, [], None, {})


@absent.decorator
class Style:
    def __add__(self, other: "Style") -> "Style":
        return self


def combine(styles: Iterable[Style]) -> Style:
    rest = iter(styles)
    return sum(rest, next(rest))


class Box:
    def __init__(self, value: int | str) -> None:
        self.value: int | str = value


def guards(box: Box, value: int | str):
    if isinstance((other := Box(value)).value, str):
        other.value.upper()
    if absent.is_text(box.value):
        box.value.upper()
    is_text = isinstance(value, str)
    if is_text:
        value.upper()


def lexer(name: Literal["python", "diff"]):
    if name not in ("python", "diff"):
        assert_never(name)


def calls_lexer():
    lexer("diff")


class Quiet(Queue):
    __init__ = functools.partialmethod(Queue.__init__, limit=1)


class Converter:
    __slots__ = ("__call__",)


def makes(converter: Converter):
    return Quiet(), converter()


class Plugin:
    def __init_subclass__(cls):
        pass


class Loader(Plugin):
    def __init_subclass__(cls):
        super().__init_subclass__()


ALIASES = {"a": 1.5}
for alias, weight in sorted(ALIASES.items()):  #: str
    heaviest = max(ALIASES.values())  #: float


class Tree:
    def __init__(self):
        self.held = NOTHING

    def get(self, key):
        if self.held is not NOTHING:
            return self.held[key]
