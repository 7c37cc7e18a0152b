x: list[tuple[str, int] | tuple[object, list[object]]] = [("all", [0])]
