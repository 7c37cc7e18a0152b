from collections import namedtuple
from collections.abc import Callable
from enum import Enum
from typing import Generic, ParamSpec, TypeVar


class Tool:
    weight: int = 1


class Hammer(Tool):
    head: str = "steel"


class Color(Enum):
    RED = 1
    BLUE = 2


Params = ParamSpec("Params", default=...)
Result = TypeVar("Result", default=str)


class Hook(Generic[Params, Result]):
    def __init__(self, function: Callable[Params, Result]) -> None:
        self.function = function

    def fire(self, *args: Params.args, **kwargs: Params.kwargs) -> Result:
        return self.function(*args, **kwargs)


class NamedHook(Hook[Params, Result]):
    name = "hook"


def react(item: Hammer) -> str:
    return "a"


hook: Hook[..., str] = NamedHook(react)
fired: str = hook.fire(Hammer())


class Event[**P = ...]:
    def __init__(self) -> None:
        self.listeners: list[Callable[P, object]] = []

    def emit(self, *args: P.args, **kwargs: P.kwargs) -> None:
        for listener in self.listeners:
            listener(*args, **kwargs)


class Frame[T: "Later" = "Later", *Ts = *tuple[Hammer, ...]]:
    def put(self, first: T, *rest: *Ts) -> T:
        return first


class Later:
    changed: Event = Event()
    moved = Event[Hammer, int]()


Later.changed.listeners.append(print)
Later.changed.emit(Hammer())
Later.moved.emit(Hammer(), 1)
frame: Frame = Frame()
frame.put(Later(), Hammer(), Hammer())

Account = namedtuple("Account", ["owner", "balance"], defaults=[0])


def deposit(account: Account, amount: int) -> Account:
    owner, balance = account
    return account._replace(balance=balance + amount)


deposit(Account(Color.RED, 1), 2)
