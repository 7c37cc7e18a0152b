from typing import NamedTuple
class A(NamedTuple):
    first: object
    second: object
class B(A): ...
del B(second=b"a", first=0).first
