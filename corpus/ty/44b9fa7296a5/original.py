from collections.abc import Callable
def f[**P](x: Callable[P, object]) -> None:
    def g(*args: P.args, **kwargs: P.kwargs) -> None:
        x(*args, *args, **kwargs)
