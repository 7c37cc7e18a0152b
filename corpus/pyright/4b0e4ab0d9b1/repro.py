from abc import abstractmethod
from typing import Self
class A:
    @property
    @abstractmethod
    def again(self) -> list[Self]: ...
class B(A):
    @property
    def again(self) -> list[Self]:
        raise NotImplementedError
