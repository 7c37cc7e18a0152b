x: dict[object, int] = {}
def f(y: object) -> int:
    raise NotImplementedError
z: object = min(None, 1, key=f)
x.get(z, (lambda y: y)(2))
