from typing import Protocol, override


class Action:
    def __call__(self) -> None: ...


class Handler(Protocol):
    def __call__(self) -> None: ...


class Print(Action):
    def __call__(self, text: str) -> None: ...  # allowed: pyrefly


class Log(Action):
    @override
    def __call__(self, text: str) -> None: ...  # near miss


class Echo(Handler):
    def __call__(self, text: str) -> None: ...  # near miss
