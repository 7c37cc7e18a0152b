from collections.abc import Mapping
type A = Mapping[str, type[A]]
def f(x: object) -> A[object]:
    return (x)(0)
