from typing import TypeVar
T = TypeVar("T", default=type[0])
