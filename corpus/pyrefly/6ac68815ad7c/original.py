from typing import Union
from enum import Flag, auto
from typing import assert_never


from typing import TypeVarTuple
Ts = TypeVarTuple("Ts")


def f(x: tuple[*Ts, *tuple[*Ts]]) -> None: ...


class Access(Flag):
    READ = auto()
    WRITE = auto()


def letter(access: Access) -> Union[str, Ts]:
    if access is Access.READ:
        return "r"
    if access is Access.WRITE:
        return "w"
    assert_never(access)


print(letter(Access.READ | Access.WRITE))
