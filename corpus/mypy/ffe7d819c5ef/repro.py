from typing import ClassVar
class A[T]:
    item: ClassVar[T]
