class A[T]:
    def __init__(self, x: T) -> None: ...
type B[T] = list[T]
class C[T: (object, int)]:
    def __init__(self, y: A[B[T]]) -> None: ...
    def unwrap(self) -> T:
        return 0
z: int = C(A([b"a"])).unwrap()
