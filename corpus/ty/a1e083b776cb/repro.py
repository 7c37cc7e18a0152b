type A[*Ts] = tuple[*Ts]
type B[*Ts] = list[A[*Ts]]
def f[*Ts](*args: tuple[*Ts]) -> B[*Ts]:
    raise NotImplementedError
def g(x: B[int, object]) -> None: ...
g(f((1, 0)))
