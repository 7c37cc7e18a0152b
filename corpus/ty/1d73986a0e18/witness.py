from dataclasses import dataclass
@dataclass(frozen=True)
class A:
    def __init__(self) -> None:
        self.limit: object = 0


A()
