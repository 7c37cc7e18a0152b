from enum import Enum
def f[T: (Enum, int)](x: T) -> None:
    if x.value:
        pass
