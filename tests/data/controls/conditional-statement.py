def show(item: int | str) -> None:
    print(item)
for ready in (True, False):
    show(1 if ready else "a")  # site
