from dataclasses import dataclass
from typing import ClassVar, Final
@dataclass()
class A:
    limit: Final[ClassVar]
