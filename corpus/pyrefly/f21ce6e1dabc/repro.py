class A:
    @classmethod
    def make(cls, *x: *tuple[int, *tuple[int, ...]]) -> None: ...
A.make()
