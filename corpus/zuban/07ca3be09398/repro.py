from typing import Self
class A:
    @staticmethod
    def default(cls) -> Self: ...
print(A.default())
