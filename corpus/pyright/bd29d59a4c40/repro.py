class A:
    def handle(self, x: object) -> None: ...
class B(A):
    def handle(self, *y: object, **z: str) -> None: ...
def f(w: A) -> None:
    w.handle(x=1)
f(B())
