x: dict[object, int] = {}
def f(y: object) -> int:
    raise NotImplementedError
z: object = min(None, 1, key=f)
value = (lambda y: y)(2)
x.get(z, value)
