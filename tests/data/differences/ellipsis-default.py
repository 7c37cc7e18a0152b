def connect(port: int = ...) -> None: ...  # allowed: ty
def listen(port: int = "80") -> None: ...  # near miss
