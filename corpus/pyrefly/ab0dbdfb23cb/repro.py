from typing import assert_never
class A:
    READ = 1
def f[T](x: T) -> None:
    if x is A.READ:
        assert_never(x)
