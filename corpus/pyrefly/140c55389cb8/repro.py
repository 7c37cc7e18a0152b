from typing import TypeVar
from typing_extensions import TypeIs
T = TypeVar("T")
type A = TypeIs[T]
