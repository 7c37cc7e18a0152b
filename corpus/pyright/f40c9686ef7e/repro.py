from abc import abstractmethod
from typing import Self
class A:
    @classmethod
    @abstractmethod
    def again(cls) -> list[Self]: ...
class B(A):
    @classmethod
    def again(cls) -> list[Self]:
        return []
