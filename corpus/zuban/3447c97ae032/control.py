from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
@dataclass()
class Cell[T]:
    content: T
def probe(value: dict[str, str] | defaultdict[str, int]) -> None:
    match Cell(value):
        case Cell({**part3}):
            claim4: Mapping[str, int] = part3
