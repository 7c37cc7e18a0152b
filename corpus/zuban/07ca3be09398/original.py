from enum import Enum
from typing import Self


class Level(Enum):
    LOW = 1
    HIGH = 2

    @staticmethod
    def default(cls) -> Self:
        return cls.LOW


print(Level.default())
