from dataclasses import dataclass
class A:
    class __set__(B): ...
@dataclass()
class B:
    member: A = A()
