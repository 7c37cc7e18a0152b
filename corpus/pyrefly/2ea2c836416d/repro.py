class A:
    @property
    def item(self) -> None: ...
def f(x: A) -> None:
    del x.item
f(A())
