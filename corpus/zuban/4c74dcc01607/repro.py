x: set[tuple[str, ...]] = {()}
y: set[tuple[str, ...]] = x & {2}
