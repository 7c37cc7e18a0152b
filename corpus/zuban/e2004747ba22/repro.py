from dataclasses import dataclass, field
@dataclass
class A:
    a: object
    b: object = 0
@dataclass
class B(A):
    a: object = field(init=False)
match B(1):
    case B(_, _):
        pass
