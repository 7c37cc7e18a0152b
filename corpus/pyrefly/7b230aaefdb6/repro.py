from typing import NamedTuple
class A(NamedTuple):
    second: object
x: int = (A(0) + A([]))[1]
