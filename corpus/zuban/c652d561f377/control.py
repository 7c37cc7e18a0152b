def f(x: str) -> object: ...
y = "a"
value = f(y)
print(sep=str(y := None), *[value])
