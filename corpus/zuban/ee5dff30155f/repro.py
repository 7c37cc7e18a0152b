from dataclasses import InitVar, KW_ONLY, dataclass
@dataclass(frozen=True)
class A:
    item: object
    _: KW_ONLY
    note: object
@dataclass(frozen=True)
class B(A):
    seed: InitVar[int]
B(0, 1, note=0).seed
