class A:
    def __enter__(self) -> None: ...
    def __exit__(self, x: object, y: object, z: object) -> bool:
        return True
def f(w: str) -> None:
    x1: object = None
    with A():
        x1 = int(w)
    x1 + 1
f("x")
