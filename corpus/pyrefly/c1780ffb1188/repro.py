from typing import Final, assert_never
class A:
    WORD: Final = "a"
def f[T](x: T) -> None:
    if x == A.WORD:
        assert_never(x)
