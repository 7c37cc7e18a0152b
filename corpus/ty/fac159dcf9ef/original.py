from dataclasses import InitVar, dataclass, field


@dataclass(slots=True)
class Account:
    secret: InitVar[str]
    digest: int = field(init=False)

    def __post_init__(self, secret: str) -> None:
        self.digest = len(secret)


account = Account("abc")
print(account.digest)
print(account.secret)
