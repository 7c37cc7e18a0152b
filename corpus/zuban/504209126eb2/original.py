from dataclasses import dataclass, field


@dataclass
class Slot[T]:
    item: T
    history: list[T] = field(default_factory=list)


results: list[Slot[bytes | int]] = [Slot(b"a")]
