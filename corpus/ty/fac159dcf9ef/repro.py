from dataclasses import InitVar, dataclass
@dataclass(slots=True)
class A:
    secret: InitVar[str]
A("abc").secret
