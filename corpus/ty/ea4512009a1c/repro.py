class A[T]:
    def __init__(self, x: T) -> None:
        self._item = x
y: A[tuple[*tuple[int, ...], int]] = A[tuple[*tuple[int, ...], bool]]((True,))
