from typing import Literal, overload
class A:
    @overload
    def run(self, x: tuple[Literal[True], str], y: object) -> None: ...
    @overload
    def run(self, x: tuple[Literal[False], str], y: object) -> None: ...
    def run(self, x: object, y: object) -> None: ...
def f() -> tuple[bool, str]:
    raise NotImplementedError
z: dict[str, bool] = {}
A().run(f(), z["k"])
