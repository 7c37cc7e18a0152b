isinstance(0, list[int] | None)
