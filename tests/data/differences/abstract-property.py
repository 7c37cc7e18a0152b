from abc import ABC, abstractmethod, abstractproperty


class Shape(ABC):
    @abstractproperty
    def area(self) -> float:
        return 0.0


class Solid(ABC):
    @property
    @abstractmethod
    def volume(self) -> float:
        return 0.0


Shape()  # allowed: pyright
Solid()  # near miss
