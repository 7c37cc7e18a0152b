from typing import Self
class A:
    def __init__(self, x: object) -> None: ...
class B(A):
    peer: Self
    def link(self) -> None:
        self.peer = B(0)
