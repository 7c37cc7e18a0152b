from typing import assert_never
class A: ...
def f[T: (int, str)](x: T) -> A:
    if type(x) is A:
        assert_never(x)
