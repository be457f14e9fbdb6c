"""The commands `pointgrade`, `pc_error` and `pc_error_d`, which tell themselves apart by name."""

import signal
import sys

from . import _core


def main() -> None:
    # Python's own handler would note a Ctrl-C, and act on it only after the command has finished.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(_core.run_command(sys.argv))


if __name__ == "__main__":
    sys.argv[0] = "pointgrade"
    main()
