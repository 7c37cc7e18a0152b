from dataclasses import dataclass
@dataclass(slots=True)
class A:
    def __init__(self) -> None:
        self.__iter__ = 0
