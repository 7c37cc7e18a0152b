from enum import Flag, auto
from typing import assert_never


class Access(Flag):
    READ = auto()
    WRITE = auto()


def letter(access: Access) -> str:
    if access is Access.READ:
        return "r"
    if access is Access.WRITE:
        return "w"
    assert_never(access)


print(letter(Access.READ | Access.WRITE))
