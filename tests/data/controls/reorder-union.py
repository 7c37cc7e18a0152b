def show(item: int | list[str | bytes] | None) -> None:
    print(item)  # site
show(1)
