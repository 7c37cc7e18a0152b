x: list[list[int]] = []
value = min(x, default=None) or []
y: list[int] = value
