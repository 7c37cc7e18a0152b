from enum import Enum
class Tool:
    weight: int = 1
def probe[T: (Enum, Tool)](value: T) -> None:
    if value.name != "RED" and not value.value != 2:
        pass
    else:
        pass


probe(Tool())
