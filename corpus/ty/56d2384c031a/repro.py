from abc import abstractmethod
from collections.abc import Sequence
class A:
    @abstractmethod
    def load(self, x: object) -> Sequence[tuple[*tuple[int, ...], int]]: ...
class B(A):
    def load(self, x: object) -> Sequence[tuple[*tuple[int, ...], bool]]:
        raise NotImplementedError
