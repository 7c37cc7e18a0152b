from abc import abstractmethod
from typing import Self
class A:
    @abstractmethod
    def again(self) -> list[Self]: ...
class B(A):
    def again(self) -> list[Self]:
        return []
