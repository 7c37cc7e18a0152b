class A:
    @staticmethod
    def __bool__(self, x: object) -> None: ...
assert A()
