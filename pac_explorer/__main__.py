"""The start of every process: the window, a command, a worker or the host of a user's learner."""

import os
import signal
import sys


def main() -> int:
    if sys.argv[1:2] == ["--worker"]:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # its owner answers Ctrl-C, and ends it
        from pac_explorer.jobs import worker

        worker.main(sys.argv[2:])
    if sys.argv[1:] == ["--learner-host"]:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        from pac_explorer.jobs import learner_host

        learner_host.main()
    # An interrupted import can end in any error, and there is nothing to tidy up yet.
    signal.signal(signal.SIGINT, lambda *_: os._exit(130))
    from pac_explorer.cli.main import main as run

    return run(loaded=lambda: signal.signal(signal.SIGINT, signal.default_int_handler))


if __name__ == "__main__":
    sys.exit(main())
