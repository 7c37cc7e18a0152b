class A:
    def handle(self, x: object, **y: object) -> None: ...
class B(A):
    def handle(self, z: object, **y: object) -> None: ...
def f(w: A) -> None:
    w.handle(0, z=True)
f(B())
