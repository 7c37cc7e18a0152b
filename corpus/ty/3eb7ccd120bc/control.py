from functools import partial
class A:
    def __call__(self, args_1: object, /) -> None: ...
lambda: partial(A(), 0)()
