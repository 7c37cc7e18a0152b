import dataclasses
from contextlib import suppress
from typing import Annotated, Final, Literal


from dataclasses import dataclass
from typing import Annotated, ClassVar, Final
@dataclass
class Sensor:
    unit: ClassVar[Annotated[str, "symbol"]] = "K"
    limit: Annotated[Final[ClassVar], "upper"] = 300


class Base:
    limit: Annotated[Final[Literal[1, 2]], 0] = 1


class Middle(Sensor, Base):
    pass


class Child(Middle):
    limit = 3


def read(holder: Base) -> Literal[1, 2]:
    return holder.limit


with Child:
    read(Child())
