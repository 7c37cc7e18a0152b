"""Every probe goes wrong, and only in the last was a checker in a position to know."""

import copy
import functools
import json
import pickle
import typing
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum
from types import SimpleNamespace
from typing import (
    TYPE_CHECKING, Any, Generic, NotRequired, Protocol, TypedDict, TypeGuard, TypeIs, TypeVar,
    NoReturn, assert_never, cast, no_type_check, overload,
)

T = TypeVar("T")


class Box(Generic[T]):
    def __init__(self, item: T) -> None:
        self.item = item

    def get(self) -> T:
        return self.item


@dataclass
class Record:
    size: int
    extra: Any = None


class Late:
    ready: int

    def start(self) -> None:
        self.started = True

    def __add__(self, other: object) -> "Late":
        return NotImplemented


class Options(TypedDict):
    level: NotRequired[int]
    blob: Any


class Loose(Protocol):
    def read(self, size: Any) -> Any: ...


class Tight:
    def read(self, size: int) -> int:
        return 1


class Colour(Enum):
    RED = 1


def untyped(value):
    return value


def wrapped(function):
    return lambda: function(1)


def takes(count: int) -> int:
    return count + 1


def identity(value: T) -> T:
    return value


def anything() -> Any:
    return "a"


def lies(value: object) -> TypeGuard[str]:
    return True


def denies(value: object) -> TypeIs[int]:
    return False


def stub() -> int: ...


@overload
def pick(value: int) -> int: ...
@overload
def pick(value: str) -> str: ...
def pick(value: int | str) -> int | str:
    return "a"


@wrapped
def decorated(count: int) -> int:
    return count


if TYPE_CHECKING:
    def differs() -> int: ...
else:
    def differs() -> str:
        return "a"


probes: list[Callable[[], object]] = []


def probe[F: Callable[[], object]](function: F) -> F:
    probes.append(function)
    return function


@probe
def through_a_library() -> None:
    takes(json.loads('"a"'))


@probe
def through_pickle_and_a_copy() -> None:
    value = copy.copy(pickle.loads(pickle.dumps("a")))
    takes(value)


@probe
def through_getattr() -> None:
    takes(getattr(Box("a"), "item"))


@probe
def through_eval() -> None:
    count: int = eval("'a'")
    count + 1


@probe
def through_unannotated_code() -> None:
    takes(untyped("a"))


@probe
def through_a_generic_function() -> None:
    takes(identity(anything()))


@probe
def through_a_generic_class() -> None:
    takes(Box(anything()).get())


@probe
def through_a_bare_generic() -> None:
    box: Box = Box("a")
    takes(box.item)


@probe
def through_a_method_of_a_bare_generic() -> None:
    class Cell[U]:
        def __init__(self, item: U) -> None:
            self.item = item

        @classmethod
        def of(cls, item: U) -> "Cell[U]":
            return cls(item)

        @classmethod
        def like(cls, item: U) -> typing.Self:
            return cls(item)

    takes(Cell.of("a").item)
    takes(Cell.like("a").item)


@probe
def through_a_bare_list() -> None:
    values: list = ["a"]
    for value in values:
        takes(value)


@probe
def through_an_empty_list() -> None:
    values = []
    values.append("a")
    takes(values[0])


@probe
def through_an_alias_of_a_list() -> None:
    values: list[int] = []
    alias: Any = values
    alias.append("a")
    takes(values[0])


@probe
def through_a_field() -> None:
    takes(Record(1, "a").extra)


@probe
def through_a_spoilt_field() -> None:
    takes(Record(anything()).size)


@probe
def through_an_item() -> None:
    options: Options = {"blob": "a"}
    takes(options["blob"])


@probe
def through_a_lambda() -> None:
    takes((lambda: "a")())


@probe
def through_a_closure() -> None:
    value = anything()

    def inner() -> None:
        takes(value)

    inner()


@probe
def through_a_generator() -> None:
    def produce() -> Iterator[int]:
        yield anything()

    for value in produce():
        takes(value)


@probe
def through_a_pattern() -> None:
    match Record(1, "a"):
        case Record(extra=extra):
            takes(extra)


@probe
def through_narrowing_to_a_bare_list() -> None:
    def first(value: object) -> None:
        if isinstance(value, list):
            takes(value[0])

    first(["a"])


@probe
def through_hasattr() -> None:
    def read(value: object) -> None:
        if hasattr(value, "size"):
            value.size.upper()

    read(Record(1))


@probe
def through_callable() -> None:
    def run(value: object) -> None:
        if callable(value):
            value(1, 2)

    run(takes)


@probe
def through_an_ellipsis() -> None:
    def run(action: Callable[..., int]) -> None:
        with suppress(TypeError):
            action("a")
        action()

    run(takes)


@probe
def through_a_protocol() -> None:
    def run(source: Loose) -> None:
        source.read("a")
        source.read(1).upper()

    run(Tight())


@probe
def through_a_bare_type() -> None:
    def make(cls: type) -> None:
        cls().anything

    make(Late)


@probe
def through_an_exception() -> None:
    try:
        raise ValueError("a")
    except ValueError as error:
        takes(error.args[0])


@probe
def through_an_enum_value() -> None:
    Colour.RED.value.upper()


@probe
def through_a_namespace() -> None:
    takes(SimpleNamespace(size="a").size)


@probe
def through_a_power() -> None:
    exponent: int = -1
    takes(2**exponent)


@probe
def through_a_cast() -> None:
    takes(cast(int, "a"))


@probe
def through_an_ignore_comment() -> None:
    count: int = "a"  # type: ignore
    takes(count)


@probe
def through_a_lying_guard() -> None:
    def shout(value: int | str) -> None:
        if lies(value):
            value.upper()

    shout(1)


@probe
def through_a_denying_guard() -> None:
    def check(value: int) -> None:
        if denies(value):
            return
        assert_never(value)

    check(1)


@probe
def through_an_overload() -> None:
    takes(pick(1))


@probe
def through_a_stub() -> None:
    takes(stub())


@probe
def through_a_decorator() -> None:
    decorated(1)


@probe
def through_a_partial() -> None:
    functools.partial(takes, "a")()


@probe
def through_type_checking() -> None:
    takes(differs())


@probe
def after_type_checking() -> None:
    if TYPE_CHECKING:
        return
    takes("a")


@probe
def through_setattr() -> None:
    record = Record(1)
    setattr(record, "size", "a")
    takes(record.size)


@probe
def through_the_dictionary() -> None:
    record = Record(1)
    record.__dict__["size"] = "a"
    takes(record.size)


@probe
def through_spread_arguments() -> None:
    values: list[int] = [1, 2]
    takes(*values)


@probe
def in_unannotated_code():
    1 + "a"


@probe
@no_type_check
def in_unchecked_code() -> None:
    1 + "a"


@probe
def declared_but_unset() -> None:
    with suppress(AttributeError):
        Late().started
    Late().ready


@probe
def not_implemented() -> None:
    Late() + 1


@probe
def not_required() -> None:
    options: Options = {"blob": 1}
    options["level"]


@probe
def about_values() -> None:
    mixed: list[int | str] = [1, "a"]
    with suppress(TypeError):
        sorted(mixed)
    with suppress(TypeError):
        hash((1, []))
    with suppress(TypeError):
        "%d" % "a"
    with suppress(TypeError):
        ord("ab")
    with suppress(IndexError):
        mixed[5]
    with suppress(KeyError):
        {"a": 1}["b"]
    raise TypeError("unsupported operand type(s)")


@probe
def run_time_support() -> None:
    def annotated(value: "Late" | None) -> None:
        pass


@probe
def through_an_augmented_name() -> None:
    total: Any = "a"
    total += 1


@probe
def through_an_augmented_field() -> None:
    Record(1).extra += 1


@probe
def through_a_guard_in_a_comprehension() -> None:
    values: list[int | str] = [1]
    [value.upper() for value in values if lies(value)]


@probe
def through_a_filter() -> None:
    values: list[int | str] = [1, "a"]
    for value in list(filter(lies, values)):
        value.upper()


@probe
def through_a_mapped_library_function() -> None:
    for value in map(json.loads, ['"a"']):
        takes(value)


@probe
def through_a_guard_on_an_unchecked_value() -> None:
    def consume(values: Iterator[int]) -> None:
        for value in values:
            if not isinstance(value, int):
                takes("a")

    consume(iter([anything()]))


@probe
def after_a_swallowed_exception() -> None:
    class Quiet:
        def __enter__(self) -> None:
            pass

        def __exit__(self, *details: object) -> bool | None:
            return True

    with Quiet():
        raise ValueError
    takes("a")


@probe
def after_a_stub_that_never_returns() -> None:
    def leave() -> NoReturn: ...

    leave()
    takes("a")


@probe
def with_a_declared_operator() -> None:
    class Number:
        __lt__: Callable[["Number"], bool]

    Number() < Number()


@probe
def with_computed_slots() -> None:
    class Slotted:
        __slots__ = tuple("a")

        def __init__(self) -> None:
            self.b = 1

    Slotted()


@probe
def with_a_descriptor() -> None:
    class Setter:
        def __set__(self, owner: object, value: int) -> None:
            pass

    class Owner:
        present: Setter = Setter()
        absent: Setter

    Owner().present = 1
    Owner().absent = 1


@probe
def with_a_declaration_on_another_path() -> None:
    if probes:
        count = "a"
    else:
        count: int


@probe
def with_a_skipped_initialiser() -> None:
    class Odd:
        def __new__(cls) -> Any:
            return super().__new__(cls)

        def __init__(self, size: int) -> None:
            pass

    Odd()


@probe
def with_a_checkers_extension() -> None:
    reveal_type(1, expected_text="int")
    typing.reveal_type(1, expected_text="int")


@probe
def with_a_function_in_a_class_variable() -> None:
    class Holder:
        action: Callable[[int], int] = takes

    Holder().action(1)


@probe
def past_an_assignment_that_is_not_watched() -> None:
    count: int = 1
    match "a":
        case count:
            takes(count)


@probe
def still_watching() -> None:
    takes("a")  # proved


for each in probes:
    with suppress(Exception):
        each()
