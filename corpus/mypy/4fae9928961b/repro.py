from dataclasses import dataclass
@dataclass(frozen=True)
class A:
    limit: object
def f(x: A) -> None:
    del x.limit
