from dataclasses import dataclass
from typing import ClassVar, Final
@dataclass(kw_only=True)
class A:
    limit: Final[ClassVar]
