from typing import NewType
class A:
    @property
    def content(self) -> int:
        raise NotImplementedError
    @content.setter
    def content(self, content: None) -> None: ...
B = NewType("B", A)
def f(x: B | A) -> int:
    x.content = None
    return x.content
