from collections.abc import Callable
from typing import Concatenate
class A(Callable[[A]]):
    member: Concatenate[object, ...]
