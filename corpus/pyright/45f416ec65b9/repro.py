from contextlib import AbstractContextManager
def f[T: AbstractContextManager[None] | AbstractContextManager[object]](x: T) -> None:
    with x as y:
        pass
