shared: int
def use() -> None:
    global shared
    [shared := dict(k="1")["k"] for _ in range(1)]
use()
