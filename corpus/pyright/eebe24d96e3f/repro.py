class A:
    def handle(self, x: object, /, y: object) -> None: ...
class B(A):
    def handle(self, y: object, *args: object, **kwargs: object) -> None: ...
def f(z: A) -> None:
    z.handle("a", y=0)
f(B())
