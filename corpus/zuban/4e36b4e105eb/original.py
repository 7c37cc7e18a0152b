from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal


@dataclass
class Ok[T]:
    item: T


type Result[T] = Ok[T] | Exception

results: Sequence[Result[Literal[1, 2]]] = [Ok(1) for _ in range(1)]
