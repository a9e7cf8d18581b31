"""The child process of a `Renderer`. It ends when its parent closes the pipe, or dies."""

import os
import pickle
import signal
import sys
import traceback
from contextlib import suppress

import psutil


def main(niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent
    requests, answers = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr  # nothing else may write to the pipe

    import flockmaster.serving.calls  # noqa: F401  (loads the site, while the priority is normal)

    if sys.platform == "win32":
        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(niceness)
    with suppress(EOFError, OSError):
        while True:
            function, arguments = pickle.load(requests)
            try:
                answer = "", function(*arguments)
            except Exception:
                answer = traceback.format_exc(), None
            pickle.dump(answer, answers)
            answers.flush()
    os._exit(0)  # a normal exit would try again to flush the broken pipe


if __name__ == "__main__":
    main(int(sys.argv[1]))
