from typing import AnyStr
def f(x: list[str], y: str) -> None:
    for z in x:
        y[:0] + z.strip()
