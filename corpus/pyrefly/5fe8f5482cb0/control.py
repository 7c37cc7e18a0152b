class A:
    @classmethod
    def parse(cls) -> None: ...
def f[T: A](x: A) -> None:
    type(x).parse()
