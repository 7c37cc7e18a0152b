from functools import partial
class A:
    def __call__(self, *args: *tuple[object]) -> None: ...
lambda: partial(A(), 0)()
