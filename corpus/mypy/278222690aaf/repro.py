from typing import Generic, NamedTuple, TypeVar
T = TypeVar("T", str, bytes)
class A(NamedTuple, Generic[T]):
    lexeme: T
    def end(self) -> None: ...
