from typing import Literal
def f() -> None:
    x = Literal["away"]
    def g(y: x) -> None: ...
