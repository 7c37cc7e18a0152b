from dataclasses import dataclass
@dataclass(frozen=True)
class A: ...
A().port = "8080"
