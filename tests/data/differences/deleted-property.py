class Box:
    @property
    def size(self) -> int:
        return 1


def clear(box: Box) -> None:
    del box.size  # allowed: pyrefly


def grow(box: Box) -> None:
    box.size = 2  # near miss
