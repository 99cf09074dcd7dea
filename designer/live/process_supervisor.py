"""Runs a server's command on POSIX, and ends its whole process group when the server or our program ends.

The SDK ends the group only if the server outlasts a polite shutdown, and it can do nothing when our
program is killed. On Windows its job object covers both. This file is run as a script, and imports
nothing of ours.
"""

import os
import signal
import subprocess
import sys
import threading
import time

EXIT_MARK = "\0exit "
_WATCH_SECONDS = 0.2
_GRACE_SECONDS = 0.1


def _end_group() -> None:
    os.killpg(os.getpid(), signal.SIGTERM)
    time.sleep(_GRACE_SECONDS)
    os.killpg(os.getpid(), signal.SIGKILL)


def _watch(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(_WATCH_SECONDS)
    _end_group()


def _keep(parent: int, command: list[str]) -> None:
    # A handler, because the server would inherit SIG_IGN.
    signal.signal(signal.SIGTERM, lambda *_: None)
    try:
        server = subprocess.Popen(command)
    except OSError as error:
        sys.exit(f"{command[0]} cannot be run: {error.strerror}")
    threading.Thread(target=_watch, args=(parent,), daemon=True).start()
    try:
        print(f"\n{EXIT_MARK}{server.wait()}", file=sys.stderr, flush=True)
    finally:
        _end_group()


def main() -> None:
    _keep(int(sys.argv[1]), sys.argv[2:])


if __name__ == "__main__":
    main()
