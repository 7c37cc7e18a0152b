from typing import ParamSpec
P = ParamSpec("P")
def f() -> None:
    def g(*args: P.args, **kwargs: P.kwargs) -> None: ...
