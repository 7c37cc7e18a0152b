shared: int
def use() -> None:
    global shared
    for shared in [""]: pass
use()
