from functools import cached_property
def f(x: object) -> None: ...
class A:
    @cached_property
    @f
    def __setattr__(self) -> None: ...
async def g(y: A) -> None:
    y.missing = 0
