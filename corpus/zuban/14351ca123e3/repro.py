from typing import overload
class A:
    @overload
    def __bool__(self) -> None: ...
print(1 if A() else 0)
