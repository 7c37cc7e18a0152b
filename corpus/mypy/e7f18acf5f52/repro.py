from typing import Annotated, TypeGuard
class A:
    def present(x: object) -> Annotated[TypeGuard[object], 0]:
        return x is not None
