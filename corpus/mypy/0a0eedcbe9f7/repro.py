from typing import overload
class A:
    @overload
    def run(self, x: tuple[int, int], y: object) -> object: ...
    @overload
    def run(self, x: tuple[int, str], y: object) -> None: ...
    def run(self, x: object, y: object) -> object: ...
def f() -> tuple[int, int | str]:
    raise NotImplementedError
z: object = [A().run(f(), 1)]
