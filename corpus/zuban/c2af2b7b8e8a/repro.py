from dataclasses import dataclass
class A: ...
@dataclass
class B(A):
    a: object = 0
match B():
    case A(_):
        pass
