from typing import NewType
A = NewType("A", dict[str, object])
def f(x: A | dict[str, object]) -> dict[str, object]:
    match x:
        case {"key": _, **y}:
            return {"other": 0, **y}
        case _:
            return {}
