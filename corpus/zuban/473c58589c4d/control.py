from typing import TypeVar
T = TypeVar("T", bound=Exception)
def f(x: Exception) -> None:
    try:
        pass
    except type(x) as y:
        pass
