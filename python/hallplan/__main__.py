"""The `hallplan` command."""

import signal
import sys

from . import _native


def main() -> int:
    # Python's own handler would only run once the command had ended.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.main(["hallplan", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
