from typing import TypedDict
class A(TypedDict):
    x: object
class B(A):
    x: object
