"""`flockmaster worker` with a faulty engine, started again whenever it ends.

A game's first score selects the fault, until the data folder has a file named "fixed".
The first argument is the number of seconds that a check may take.
"""

import os
import signal
import sys
import time

import django

RAISES, KILLS, HANGS_ONCE = 1, 2, 3


def main():
    os.environ["DJANGO_SETTINGS_MODULE"] = "flockmaster.settings"
    django.setup()
    from django.conf import settings

    from flockmaster.processes import child_processes, worker
    from tournaments.results.services import checks

    real_examine = checks.examine
    hung, fixed = settings.DATA_DIR / "hung", settings.DATA_DIR / "fixed"

    def examine(result, game_context):
        fault = None if fixed.exists() else result.scores[0]
        if fault == RAISES:
            raise ZeroDivisionError
        if fault == KILLS:
            os.kill(os.getpid(), signal.SIGKILL)
        if fault == HANGS_ONCE and not hung.exists():
            hung.touch()
            while not fixed.exists():
                time.sleep(0.02)
        return real_examine(result, game_context)

    checks.examine, worker.LONGEST_CHECK = examine, int(sys.argv[1])
    os.environ[child_processes.PARENT] = str(os.getpid())
    while os.fork():  # quicker than a fresh start
        print("Ended with", os.waitstatus_to_exitcode(os.wait()[1]), flush=True)
    worker.run(["checks"])


if __name__ == "__main__":
    main()
