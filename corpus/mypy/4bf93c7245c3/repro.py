class A[*Ts, **P]:
    def __init__(self, *args: *Ts) -> None: ...
def f() -> object:
    return A()
