"""The two set-ups, as processes that the drill has started and may therefore kill."""

import sqlite3
from contextlib import ExitStack, closing

import psutil
import psycopg

from tests.support.servers import Postgres, Redis, wait_until
from tests.support.site import Site, Web, Worker


class Laptop:
    """`flockmaster serve`, which restarts its own children."""

    def __init__(self, stack: ExitStack) -> None:
        self.site = stack.enter_context(Site())

    def web_process(self) -> psutil.Process:
        return _serving(self.site.child("web"))

    def workers(self) -> list[psutil.Process]:
        return [wait_until(lambda: self.site.child("checks"), "a worker")]

    def replace_workers(self) -> None:
        pass

    def rows(self, query: str) -> list[tuple]:
        with closing(sqlite3.connect(self.site.data / "flockmaster.sqlite3", timeout=20)) as file:
            return file.execute(query).fetchall()

    def damage(self) -> list[str]:
        found = self.rows("PRAGMA integrity_check") + self.rows("PRAGMA foreign_key_check")
        return [f"SQLite reports {row}" for row in found if row != ("ok",)]


class Server:
    """PostgreSQL, Redis, web processes and two workers. The drill is their service manager."""

    def __init__(self, stack: ExitStack, processes: int = 2) -> None:
        self.postgres = stack.enter_context(Postgres(durable=True))
        self.redis = stack.enter_context(Redis())
        self.database = self.postgres.new_database()
        urls = {"DATABASE_URL": self.database, "REDIS_URL": self.redis.url}
        self.site = Web("--processes", str(processes), **urls)
        stack.callback(self.site.close)
        self.site.command("migrate", "--skip-checks")
        self._workers = [stack.enter_context(Worker(self.site)) for _ in range(2)]
        self.site.start()

    def web_process(self) -> psutil.Process:
        return _serving(self.site.processes()[0])

    def workers(self) -> list[psutil.Process]:
        return [worker.processes()[0] for worker in self._workers]

    def replace_workers(self) -> None:
        for worker in self._workers:
            worker.process.wait()
            worker.start()

    def rows(self, query: str) -> list[tuple]:
        with psycopg.connect(self.database) as connection:
            return connection.execute(query).fetchall()

    def damage(self) -> list[str]:
        ended = [worker for worker in self._workers if not worker.running]
        return [f"A worker ended by itself:\n{worker.output}" for worker in ended]


SetUp = Laptop | Server


def _serving(web: psutil.Process) -> psutil.Process:
    """Return the first child of `flockmaster web` that serves requests."""
    return wait_until(
        lambda: next((child for child in web.children() if child.num_threads() > 2), None),
        "a web process",
    )
