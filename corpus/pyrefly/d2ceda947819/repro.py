from typing import assert_never
class Label(str):
    pass
def probe(value: Label) -> None:
    match value:
        case [[_, *_], *part1]:
            pass
        case [*_]:
            assert_never(value)
        case _:
            pass
