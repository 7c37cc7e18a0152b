class A[T]:
    def __init__(self, x: T) -> None:
        self._item = x
    @property
    def forced(self) -> T:
        return self._item
class B[T]:
    def __init__(self, y: A[list[T]]) -> None:
        self.held = y
    def unwrap(self) -> T:
        return self.held.forced[0]
z: int = B(A(["a"])).unwrap()
