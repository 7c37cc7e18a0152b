from dataclasses import dataclass
@dataclass(frozen=True)
class A:
    limit: object
class B(A):
    def __init__(self) -> None:
        self.limit = 2
B()
