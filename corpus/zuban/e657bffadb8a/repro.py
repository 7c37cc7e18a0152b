def f(x: str) -> object: ...
y = "a"
try:
    pass
except Exception:
    print(sep=str(y := 0), *[f(y)])
