"""Real Redis and PostgreSQL servers on loopback, which a test can stop, freeze and restart.

This module does not import pytest, so that benchmarks can use them too.
"""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
import uuid
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import psycopg
import redis


class NotInstalled(Exception):
    """A required program is not installed."""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_until(condition, what, timeout=60):
    """Poll `condition()` and return its first true value, or raise TimeoutError."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited {timeout} s for {what}")
        time.sleep(0.05)
    return value


def all_ended(processes):
    def ended(process):
        with suppress(psutil.NoSuchProcess):
            return process.status() == psutil.STATUS_ZOMBIE
        return True

    return all(map(ended, processes))


@contextmanager
def suspended(processes):
    _signal_all(processes, psutil.Process.suspend)
    try:
        yield
    finally:
        _signal_all(processes, psutil.Process.resume)


class Server:
    """A process with a port and a temporary folder. `with` starts it and cleans up after it."""

    stop_signal = signal.SIGTERM

    def __init__(self):
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix=f"flockmaster-{type(self).__name__.lower()}-"))
        self.process = None
        self.options = {}

    def command_line(self):
        raise NotImplementedError

    def is_ready(self):
        raise NotImplementedError

    @property
    def output(self):
        """What it has printed since it was last started."""
        return (self.folder / "output.txt").read_text(errors="replace")

    @property
    def running(self):
        return self.process is not None and self.process.poll() is None

    def start(self):
        with (self.folder / "output.txt").open("w") as output:
            self.process = subprocess.Popen(
                self.command_line(),
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                cwd=self.folder,
                **self.options,
            )
        with suppress(TimeoutError):
            wait_until(lambda: not self.running or self.is_ready(), "it to start")
            if self.running:
                return self
        raise RuntimeError(f"{type(self).__name__} did not start:\n{self.output}")

    def processes(self):
        parent = psutil.Process(self.process.pid)
        return [parent, *parent.children(recursive=True)]

    def stop(self):
        if self.running:
            self.process.send_signal(self.stop_signal)
            try:
                self.process.wait(20)
            except subprocess.TimeoutExpired:
                self.kill()

    def kill(self):
        """Kill the process and all its children, without letting them shut down."""
        psutil.Process(self.process.pid).suspend()  # so that it starts no more children
        processes = self.processes()
        _signal_all(processes, psutil.Process.kill)
        self.process.wait()
        wait_until(lambda: all_ended(processes), "the killed processes to end")

    def restart(self):
        self.stop()
        self.start()

    @contextmanager
    def stopped(self):
        self.stop()
        try:
            yield
        finally:
            self.start()

    def frozen(self):
        """Suspend it for a `with` block. Connections are accepted, but get no response."""
        return suspended(self.processes())

    def close(self):
        self.stop()
        shutil.rmtree(self.folder, ignore_errors=True)

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.close()
            raise

    def __exit__(self, *exception):
        self.close()


def _signal_all(processes, send):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            send(process)


class Redis(Server):
    """It saves nothing, so a restart empties it."""

    def __init__(self):
        self.program = shutil.which("redis-server")
        if not self.program:
            raise NotInstalled("Redis is not installed (on Debian: apt install redis-server)")
        super().__init__()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def command_line(self):
        return [self.program, "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]

    def is_ready(self):
        with suppress(redis.RedisError), redis.from_url(self.url) as client:
            return client.ping()

    def empty(self):
        with redis.from_url(self.url) as client:
            client.flushall()

    def queued(self, queue):
        with redis.from_url(self.url) as client:
            return client.llen(queue)


class Postgres(Server):
    """With `durable=False` it runs without autovacuum, and without fsync against a power cut."""

    stop_signal = signal.SIGINT if os.name == "posix" else signal.SIGTERM  # "fast" shutdown

    def __init__(self, durable=True):
        self.programs = _postgres_programs()
        super().__init__()
        self.durable = durable
        self.url = self._url("postgres")
        if hasattr(os, "geteuid") and os.geteuid() == 0:  # PostgreSQL refuses to run as root
            self.options = {"user": "nobody"}
            shutil.chown(self.folder, "nobody")
        setup = ["data", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync"]
        subprocess.run(
            [self.programs / "initdb", *setup],
            cwd=self.folder,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            timeout=120,
            check=True,
            **self.options,
        )

    def command_line(self):
        place = ["-D", "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        # A test never commits its rows. Autovacuum would record its tables as empty, and the plans
        # for empty tables can take many minutes.
        for_tests = [] if self.durable else ["-F", "-c", "autovacuum=off"]
        return [self.programs / "postgres", *place, *for_tests]

    def is_ready(self):
        with suppress(psycopg.OperationalError), psycopg.connect(self.url):
            return True

    def new_database(self, copy_of="template1"):
        """Create an empty database, or a copy of the one with that name or URL. Return its URL."""
        name, template = f"flockmaster_{uuid.uuid4().hex}", copy_of.rpartition("/")[2]
        with psycopg.connect(self.url, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return self._url(name)

    def _url(self, name):
        return f"postgres://postgres@127.0.0.1:{self.port}/{name}"


def _postgres_programs():
    found = shutil.which("initdb") or max(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=""
    )
    if not found:
        raise NotInstalled("PostgreSQL is not installed (on Debian: apt install postgresql)")
    return Path(found).resolve().parent
