from dataclasses import dataclass, field
@dataclass
class A:
    a: object = field(init=False)
    b: object
class B(A):
    a: object
match B(1):
    case A(_, _):
        pass
