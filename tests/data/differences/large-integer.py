from typing import Literal

huge: Literal[99999999999999999999] = 5  # allowed: ty
small: Literal[9] = 5  # near miss
