from typing import Literal
class Start:
    kind: Literal["start"]
class Tool:
    pass
def probe[T: (Start, Tool)](value: T) -> None:
    if not (value.kind or value.code is None):
        pass
