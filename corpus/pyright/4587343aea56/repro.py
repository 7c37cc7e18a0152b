class A:
    @staticmethod
    def __bool__(self) -> None: ...
assert A()
