from dataclasses import dataclass
from typing import ClassVar, Final


@dataclass
class Limits:
    most: Final[ClassVar[int]] = 9  # allowed: pyright ty


class Plain:
    most: Final[ClassVar[int]] = 9  # near miss
