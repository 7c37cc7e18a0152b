from collections.abc import Iterator
from typing import Any


class Parsed[Out, In]:
    def __get__(self, obj: Any, owner: Any = None) -> Out | None:
        return obj.__dict__.get("_port")

    def __set__(self, obj: Any, value: In | None) -> None:
        obj.__dict__["_port"] = int(str(value))


def moved() -> Iterator[None]:
    class Server:
        port: Parsed[int, str] = Parsed()


    server = Server()
    server.port = "8080"
    if server.port is not None:
        print(server.port.bit_length())
    yield


list(moved())
