class A:
    def toss(self) -> object: ...
def f(x: "int") -> object: ...
def g(y: "A", z: "object") -> None:
    z = 1
    y.toss() or (z := None)
    print(*[f(z)])
g(A(), None)
