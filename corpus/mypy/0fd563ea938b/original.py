shared: int
def use() -> None:
    global shared
    [shared := () for _ in range(1)]
use()
