from typing import Literal, overload
class A:
    @overload
    def run(self, x: Literal[True], y: object) -> None: ...
    @overload
    def run(self, x: Literal[False], y: object) -> None: ...
    def run(self, x: object, y: object) -> None: ...
def f() -> bool:
    return True
A().run(f(), 0)
