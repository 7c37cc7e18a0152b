from collections.abc import Iterable
from enum import Enum
from typing import Literal


class Color(Enum):
    RED = 1
    BLUE = 2


class Worker[Job]:
    def work(self, *row: *tuple[tuple[*tuple[int, ...], Literal[Color.RED]], range]) -> range:
        return row[1]


class Trainee(Worker[str]):
    pass


results: Iterable[range] = [Trainee().work(*((0, 0, Color.RED), range(1)))]
