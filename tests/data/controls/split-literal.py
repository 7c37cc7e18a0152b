from typing import Literal
def show(mode: Literal["r", Literal[1, None]]) -> None:
    print(mode)  # site
show("r")
