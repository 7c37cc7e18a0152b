from dataclasses import InitVar, dataclass


@dataclass
class Loose:
    seed: InitVar[int]

    def __post_init__(self, **seed: int) -> None: ...  # allowed: pyright


@dataclass
class Short:
    seed: InitVar[int]

    def __post_init__(self) -> None: ...  # near miss
