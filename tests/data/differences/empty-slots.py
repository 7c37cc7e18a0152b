from dataclasses import dataclass
from typing import final


class Named:
    __slots__ = ()

    def rename(self) -> None:
        self.name = ""  # allowed: pyright


@dataclass(slots=True)
class Tagged:
    def tag(self) -> None:
        self.label = ""  # allowed: pyright


@final
class Sealed:
    __slots__ = ()

    def rename(self) -> None:
        self.name = ""  # near miss


Named().rename()
