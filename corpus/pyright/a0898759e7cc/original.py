from collections import namedtuple
from typing import NamedTuple


class Tool:
    weight: int = 1


class Hammer(Tool):
    head: str = "steel"


class Line(NamedTuple):
    first: Hammer
    second: int = 0
    third: int = 1


Plain = namedtuple("Plain", ["left", "right"], defaults=[0])


class Runner:
    def run(self) -> None:
        print(Line(Hammer()), Plain().left)


Runner().run()
