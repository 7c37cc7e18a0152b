from typing import Any
class A:
    def __get__(self, x: object, y: object) -> Any: ...
    def __set__(self, x: object, z: object) -> None: ...
class B:
    port: A = A()
w = B()
w.port = "8080"
w.port.bit_length()
