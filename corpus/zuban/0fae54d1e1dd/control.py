from typing import Self
class A:
    def special[S: "A"](self: S) -> tuple[S, int]:
        if isinstance(self, int):
            return self, 0
        return self, 0
