class A:
    def handle(self, x: object, /, **y: object) -> None: ...
class B(A):
    def handle(self, x: object, **y: object) -> None: ...
def f(z: A) -> None:
    z.handle(0, x=0)
f(B())
