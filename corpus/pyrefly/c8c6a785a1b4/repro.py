def f(x: int) -> None: ...
y = 1
match y:
    case _ if isinstance(y, int) and [y := "a"]:
        pass
f(y)
