from typing import TypeGuard
class A:
    def present(x: object) -> TypeGuard[object]:
        return x is not None
filter(A.present, [])
