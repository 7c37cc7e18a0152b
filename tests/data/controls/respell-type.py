from typing import List, Optional, Union
def first(rows: Optional[List[Union[int, str, None]]]) -> object:
    return rows and rows[0]  # site
print(first([1]), first(None))
