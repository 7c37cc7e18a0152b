x: list[list[int]] = []
y: list[int] = min(x, default=None) or []
