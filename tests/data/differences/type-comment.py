width = 80  # allowed: pyright
width = "wide"  # type: str
height: int = "tall"  # near miss
