from typing import TypeGuard
from enum import Enum
def f[T: (Enum, int)](x: T) -> TypeGuard[None]:
    if x.value:
        pass
