"""Why a copy could not be written."""

from enum import StrEnum

from django.utils.translation import gettext as _


class Problem(StrEnum):
    ADDRESS = "address"
    PACKAGE = "package"
    UNREACHABLE = "unreachable"
    SIGN_IN = "sign-in"
    HOST_KEY = "host-key"
    CANNOT_WRITE = "cannot-write"
    ANOTHER_COPY = "another-copy"
    FOREIGN_FILE = "foreign-file"
    BUSY = "busy"
    FAULTY_PAGES = "faulty-pages"
    UNEXPECTED = "unexpected"

    @property
    def message(self) -> str:
        """An owner reads this, so it says nothing of the destination's address."""
        return {
            Problem.ADDRESS: _("The destination's address cannot be used."),
            Problem.PACKAGE: _("A package that this destination needs is not installed."),
            Problem.UNREACHABLE: _("The destination does not answer. The internet may be down."),
            Problem.SIGN_IN: _("The destination refused the name, password or key."),
            Problem.HOST_KEY: _("The server that answers is not the one that answered before."),
            Problem.CANNOT_WRITE: _("The destination cannot be written to."),
            Problem.ANOTHER_COPY: _("The destination holds a copy of other pages."),
            Problem.FOREIGN_FILE: _("The copy would replace a file that is not part of it."),
            Problem.BUSY: _("A copy is being written there already."),
            Problem.FAULTY_PAGES: _("Some pages are missing. The site's log has the details."),
            Problem.UNEXPECTED: _("Something went wrong. The site's log has the details."),
        }[self]


class NotPublished(Exception):
    """`detail` is for the host, in the terminal and the log. It never holds a password."""

    def __init__(self, problem: Problem, detail: str = "") -> None:
        super().__init__(f"{problem.message} {detail}".strip())
        self.problem = problem
