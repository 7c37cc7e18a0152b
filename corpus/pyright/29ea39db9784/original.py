from functools import partial
class A:
    def work(self, *args: *tuple[object, object]) -> None: ...
    run = work
partial(A().run, b"a", 0)()
