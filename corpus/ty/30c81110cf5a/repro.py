from dataclasses import dataclass
@dataclass
@dataclass(frozen=True)
class A:
    limit: object
def f(x: A) -> None:
    x.limit = 0
