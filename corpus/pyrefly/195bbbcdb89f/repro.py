shared: int
def use() -> None:
    global shared
    [shared := next(iter([None])) for _ in range(1)]
