from enum import Enum, StrEnum
def f(x: Enum) -> None:
    type(x)[x.name]
