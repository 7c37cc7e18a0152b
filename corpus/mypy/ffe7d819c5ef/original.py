from typing import ClassVar
from dataclasses import dataclass, replace


@dataclass(frozen=True, order=True)
class Box[T]:
    item: ClassVar[T]
    count: int = 1


first = Box("a")
second: Box[str] = replace(first, item=2)
print(first < second)
