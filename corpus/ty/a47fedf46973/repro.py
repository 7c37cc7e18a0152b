from __future__ import annotations
class A:
    __delete__: B
    __call__: A
class B(A):
    member: A
def f(x: B) -> None:
    del x.member
