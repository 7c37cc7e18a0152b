def first[T](one: T, other: T) -> T:
    return one
print(first(1, "a"))  # site
