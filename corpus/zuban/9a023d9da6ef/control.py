x: list[list[object]] = []
value = min(x, default=None) or []
y: list[object] = value
