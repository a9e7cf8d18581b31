"""`flockmaster worker` with a faulty engine, started again whenever it ends.

Until a file named "mended" lies in the data folder, the first score of a game sets off a fault.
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

    sound, hung, mended = checks.examine, settings.DATA_DIR / "hung", settings.DATA_DIR / "mended"

    def examine(result, game_context):
        fault = None if mended.exists() else result.scores[0]
        if fault == RAISES:
            raise ZeroDivisionError
        if fault == KILLS:
            os.kill(os.getpid(), signal.SIGKILL)
        if fault == HANGS_ONCE and not hung.exists():
            hung.touch()
            while not mended.exists():
                time.sleep(0.02)
        return sound(result, game_context)

    checks.examine, worker.LONGEST_CHECK = examine, int(sys.argv[1])
    os.environ[child_processes.PARENT] = str(os.getpid())
    while os.fork():  # quicker than a fresh start
        print("Ended with", os.waitstatus_to_exitcode(os.wait()[1]), flush=True)
    worker.run(["checks"])


if __name__ == "__main__":
    main()
