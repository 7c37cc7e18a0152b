config: dict[str, int | list[int]] = {"ports": [80]}
print(config["ports"][0])  # allowed: ty
sizes: dict[str, int] = {"small": 1}
print(sizes["small"][0])  # near miss
