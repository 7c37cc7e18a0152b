from typing import TypeVar
T = TypeVar("T", bound=Exception)
def f(x: T) -> None:
    try:
        pass
    except type(x) as y:
        pass
