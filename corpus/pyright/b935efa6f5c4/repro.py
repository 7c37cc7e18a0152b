class A:
    def contents(self) -> None: ...
def f[T: type[A]](x: T) -> None:
    x().contents()
