from typing import Protocol, runtime_checkable
@runtime_checkable
class A(Protocol):
    def name(self) -> object[object]: ...
print(issubclass(object, (int, A)))
