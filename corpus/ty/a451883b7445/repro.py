isinstance(0, list[object])
