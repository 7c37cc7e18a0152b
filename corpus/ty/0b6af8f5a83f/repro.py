from typing import Optional
type A = Optional[object, object]
