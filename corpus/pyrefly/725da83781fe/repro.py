from typing import Protocol, TypedDict, Unpack
class A(TypedDict):
    b: object
class B(Protocol):
    def __call__(self, x: object) -> None: ...
class C:
    def __call__(self, x: object, **y: Unpack[A]) -> None: ...
def f(z: C) -> None:
    w: B = z
