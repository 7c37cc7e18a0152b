import enum
import os
from typing import assert_never


def takes(a, b=1):
    return a


def faults():
    missing  #! name `missing` is not defined
    os.nothing  #! has no attribute `nothing`
    "text"()  #! `str` is not callable
    takes()  #! not given its argument `a`
    takes(1, 2, 3)  #! 1 positional argument too many
    takes(1, c=2)  #! no keyword argument `c`
    takes(1, a=2)  #! argument `a` twice
    len(5)  #! `len` does not accept (int)
    1 + "a"  #! `int` does not support `+` with `str`
    for _ in 5:  #! `int` is not iterable
        pass
    a, b = 1, 2, 3  #! 3 values cannot be unpacked
    late += 1  #! `late` is used before it has a value
    count: int = "a"  #! declared `int` but gets `str`
    size: int = 0
    size = ""  #! declared `int` but gets `str`


class Light(enum.Enum):
    RED = 1
    GREEN = 2


def partial(light: Light) -> None:
    match light:  #? no case matches `Light.GREEN`
        case Light.RED:
            pass


def complete(value: int | str | None) -> None:
    if isinstance(value, int):
        value.bit_length()
    elif value is not None:
        value.upper()
    elif value is None:
        pass
    else:
        assert_never(value)


# None of what follows is a problem.
class Lazy:
    def __init__(self):
        self.connection = None

    def use(self):
        return self.connection.send(self.later)

    def connect(self, connection):
        self.connection = connection
        self.later = 1


def expected(value=1):
    try:
        unicode
    except NameError:
        pass
    if hasattr(value, "read"):
        value.read()
    excused: int = ""  # type: ignore


def first_round(items):
    for index, item in enumerate(items):
        if index:
            previous.upper()
        previous = item


def empty_generator():
    return
    yield


class Half:
    def __init__(self):
        self.own = 1

    def borrow(self):
        return self.lent


class OtherHalf:
    lent = ""


Whole = type("Whole", (Half, OtherHalf), {})
borrowed = Whole().borrow()  #: str


def tagged(is_pair):
    details = ("pair", 1, 2) if is_pair else ("one", 1)
    tag = details[0]
    if tag == "pair":
        _, left, right = details
    return os.sys


PY3 = os.sys.version_info[0] == 3
text = str if PY3 else unicode
"{self}".format(self=1)
