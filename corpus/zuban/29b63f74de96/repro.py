class A: ...
def f(x: list[A | None]) -> A:
    if x[0] is None:
        return A()
    x[0] = None
    return x[0]
f([A()])
