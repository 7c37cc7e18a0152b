shared: str
def use() -> None:
    global shared
    [shared := 1 for _ in range(*[])]
