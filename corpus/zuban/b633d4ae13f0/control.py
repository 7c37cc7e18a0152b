class A: ...
def f(x: tuple[A, ...]) -> None:
    value = min(*[A(), A()], key=lambda y: 0)
    x = tuple({value: 3})
