from dataclasses import dataclass
@dataclass(frozen=True)
class A:
    def __init__(self) -> None:
        self.stop = 0


A()
