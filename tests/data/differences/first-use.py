def collect() -> None:
    found = []
    found.append(1)
    found.append("a")  # allowed: mypy pyrefly zuban
    typed: list[int] = []
    typed.append("a")  # near miss
