class Key:
    def __hash__(self) -> str:  # allowed: pyrefly
        return "key"

    def __repr__(self) -> int:  # near miss
        return 0
