from typing import TypeGuard
class A:
    def present(x: object) -> TypeGuard[object]:
        raise NotImplementedError
filter(A.present, [])
