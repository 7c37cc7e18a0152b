from typing import TypeVar
T = TypeVar("T", bound=int)
S = TypeVar("S", str, bytes)
def pair(left: T, right: S) -> tuple[T, S]:
    return left, right
print(pair(1, "a"))  # site
