import subprocess
import sys

from tests.support.site import ROOT

WRITER = """
import logging.config, pathlib, sys
from flockmaster import logs

configuration = logs.configuration(pathlib.Path(sys.argv[1]))
configuration["handlers"]["file"] |= {"maxBytes": 1000, "backupCount": 2}
configuration["root"]["handlers"] = ["file"]
logging.config.dictConfig(configuration)
print("redis" in sys.modules, flush=True)
for line in sys.stdin:
    logging.warning("“%s”", line.strip())
    print("logged", flush=True)
"""


def writer(folder):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    return subprocess.Popen([sys.executable, "-c", WRITER, folder], cwd=ROOT, **pipes)


def test_processes_that_take_turns_keep_the_latest_lines_in_order(tmp_path):
    with writer(tmp_path) as one, writer(tmp_path) as other:
        loaded_redis = one.stdout.readline(), other.stdout.readline()
        for number in range(100):
            process = (one, other)[number % 2]
            print(number, file=process.stdin)
            process.stdout.readline()
    assert loaded_redis == ("False\n", "False\n")
    files = sorted(tmp_path.glob("flockmaster.log*"), reverse=True)
    assert [file.suffix for file in files] == [".2", ".1", ".log"]
    assert all(1000 <= file.stat().st_size < 1100 for file in files[:2])
    lines = [line for file in files for line in file.read_text("utf-8").splitlines()]
    expected = [f"WARNING root: “{number}”" for number in range(100 - len(lines), 100)]
    assert [line.split(" ", 3)[3] for line in lines] == expected
