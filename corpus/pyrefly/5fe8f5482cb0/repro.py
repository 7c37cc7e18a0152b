class A:
    @classmethod
    def parse(cls) -> None: ...
def f[T: A](x: T) -> None:
    type(x).parse()
