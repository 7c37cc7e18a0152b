from typing import NewType
A = NewType("A", dict[str, object])
def f(x: dict[str, object] | A) -> dict[str, object]:
    match x:
        case {"key": _, **y}:
            return {"other": 0, **y}
        case _:
            return {}
