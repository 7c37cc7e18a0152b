def pair[T: Item, S: (str, bytes)](left: T, right: S) -> tuple[T, S]:
    return left, right  # site
class Item: ...
print(pair(Item(), "a")[1])
