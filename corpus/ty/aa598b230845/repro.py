from typing import AnyStr
def f(x: list[AnyStr], y: AnyStr) -> None:
    for z in x:
        y[:0] + z.strip()
