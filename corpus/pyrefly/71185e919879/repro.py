from dataclasses import dataclass
@dataclass
class A:
    a: object = 0
match A():
    case object(_):
        pass
