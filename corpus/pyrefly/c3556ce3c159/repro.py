class A[T]:
    def __init__(self, x: T) -> None: ...
    @classmethod
    def of(cls) -> None:
        cls(0)
