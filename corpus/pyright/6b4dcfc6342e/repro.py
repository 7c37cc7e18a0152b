from typing import Literal, TypedDict, assert_never
class A(TypedDict):
    kind: Literal["circle"]
def f[T: A](x: T) -> None:
    if x["kind"] == "star":
        assert_never(x)
