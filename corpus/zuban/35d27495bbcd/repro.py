from enum import Enum
def f[T: (Enum, int)](x: T) -> int:
    if x.value:
        pass
