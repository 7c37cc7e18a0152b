from dataclasses import dataclass
from typing import Generic, assert_type
from typing_extensions import TypeVar

Start = TypeVar("Start", default=int)
Stop = TypeVar("Stop", default=Start)


@dataclass(frozen=True)
class Span(Generic[Start, Stop]):
    def __init__(self, start: Start, stop: Stop | None = None) -> None:
        self.start, self.stop = start, stop


assert_type(Span("a").stop, str | None)
print(Span[float](1.0, 2.0).stop)
