x: list[tuple[object] | tuple[object, list[object]]] = [("all", [0])]
