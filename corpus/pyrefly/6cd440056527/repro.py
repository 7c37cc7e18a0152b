from enum import Enum, StrEnum
def f[T: (Enum, StrEnum)](x: T) -> None:
    type(x)[x.name]
