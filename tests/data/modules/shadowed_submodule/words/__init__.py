from .join import join as join
from .split import split as split
