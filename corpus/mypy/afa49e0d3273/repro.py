from dataclasses import dataclass
from typing import TypedDict
@dataclass(slots=True)
class A(TypedDict): ...
