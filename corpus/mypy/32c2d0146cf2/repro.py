from dataclasses import InitVar, dataclass
@dataclass
class A:
    b: InitVar[str] = 0
