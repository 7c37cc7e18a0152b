def f(x: int) -> None: ...
y = 1
if isinstance(y, int) and [y := "a"]:
    f(y)
