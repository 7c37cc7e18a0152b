from dataclasses import dataclass
@dataclass(match_args=False)
class A:
    b: object
@dataclass
class B(A): ...
match B(1):
    case A(_):
        pass
