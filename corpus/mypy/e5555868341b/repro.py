from typing import NamedTuple
class A(NamedTuple):
    first: object
del A(first=0).first
