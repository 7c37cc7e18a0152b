from typing import NewType
A = NewType("A", Exception)
def f(x: A) -> None:
    try:
        pass
    except (x.__class__,) as y:
        pass
