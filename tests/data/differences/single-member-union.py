from typing import Optional, Union

count: Union[int] = 1  # allowed: pyright
other: Optional[int, str] = 1  # near miss
