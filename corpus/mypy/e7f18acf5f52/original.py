from typing import Annotated
from typing import TypeGuard
class A:
    @classmethod
    def present(x: object) -> Annotated[TypeGuard[object], 0]:
        return x is not None
filter(A.present, [])
