class A:
    head: object
def f(x: object, y: object) -> None:
    if y:
        if not isinstance(x, A):
            return
    elif not isinstance(x, A):
        return
    print(f"{x.head}")
