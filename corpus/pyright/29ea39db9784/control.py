from functools import partial
class A:
    def work(self, args_1: object, args_2: object, /) -> None: ...
    run = work
partial(A().run, b"a", 0)()
