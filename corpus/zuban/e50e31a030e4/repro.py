class A:
    @A
    def __call__(self) -> None: ...
async def f(x: A) -> None:
    [*map(x, [])]
