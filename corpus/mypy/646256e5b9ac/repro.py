class A[*Ts]:
    def __init__(self, *args: *tuple[*tuple[object, ...]]) -> None: ...
def f() -> object:
    return A[object]()
