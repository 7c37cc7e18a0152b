from dataclasses import dataclass
@dataclass
class A:
    a: object
    def __init__(self, a: object, x: object) -> None: ...
class B(A): ...
B(1)
