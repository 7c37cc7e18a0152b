class Box[T]:
    def __init__(self, item: T) -> None:
        self.item = item
box: Box[int | None] = Box(1)  # site
print(box.item)
