x: set[tuple[str, ...]] = {()}
value = x & {2}
y: set[tuple[str, ...]] = value
