from contextlib import AbstractContextManager
def f[T: AbstractContextManager[None] | AbstractContextManager[object]](x: AbstractContextManager[None] | AbstractContextManager[object]) -> None:
    with x as y:
        pass
