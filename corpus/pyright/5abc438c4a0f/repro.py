from dataclasses import dataclass
@dataclass()
class A:
    def __post_init__(self, *, x: object) -> None: ...
