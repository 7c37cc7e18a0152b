"""The `pytifex` command, and `python -m pytifex`."""

import os
import sys
from typing import NoReturn

from pytifex import _native


def main() -> NoReturn:
    """Hand the process over to Pytifex."""
    _native.main(os.path.abspath(_native.__file__), sys.argv[1:])


if __name__ == "__main__":
    main()
