from typing import Self
class A:
    def special(self) -> tuple[Self, int]:
        if isinstance(self, int):
            return self, 0
        return self, 0
