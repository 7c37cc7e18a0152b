class Page:
    width: int = 80


class Poster(Page):
    margin = width  # allowed: pyrefly
    border = height  # near miss
