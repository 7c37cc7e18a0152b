from collections.abc import Sequence
from dataclasses import dataclass
@dataclass
class Ok[T]:
    item: T
results: Sequence[Ok[object]] = [Ok(1) for _ in range(1)]
