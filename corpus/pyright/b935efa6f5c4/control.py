class A:
    def contents(self) -> None: ...
def f[T: type[A]](x: type[A]) -> None:
    x().contents()
