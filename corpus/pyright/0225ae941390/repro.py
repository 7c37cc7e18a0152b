from dataclasses import InitVar, dataclass
@dataclass
class A:
    seed: InitVar[object]
    def __post_init__(self, **seed: object) -> None: ...
