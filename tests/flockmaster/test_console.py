import io
import sys

import pytest

from flockmaster import console

TEXT = "“Zoë’s” 16–14 Łódź"


class Terminal(io.BytesIO):
    def isatty(self):
        return True


@pytest.fixture
def set_up(monkeypatch):
    """Set up standard streams that Python opened with this encoding."""
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)

    def streams(kind, encoding, typed=b""):
        for name, content in (("stdin", typed), ("stdout", b""), ("stderr", b"")):
            monkeypatch.setattr(sys, name, io.TextIOWrapper(kind(content), encoding, newline="\n"))
        console.set_up()

    return streams


def printed():
    print(TEXT)
    print(TEXT, file=sys.stderr)
    (output,) = {sys.stdout.buffer.getvalue(), sys.stderr.buffer.getvalue()}
    return output.removesuffix(b"\n")


@pytest.mark.parametrize("mark", [b"", b"\xef\xbb\xbf"])
def test_pipes_carry_utf_8_instead_of_a_windows_code_page(set_up, mark):
    set_up(io.BytesIO, "cp1252", mark + TEXT.encode())
    assert printed() == TEXT.encode()
    assert sys.stdin.readline() == TEXT


def test_a_terminal_without_curly_quotes_gets_straight_ones(set_up):
    set_up(Terminal, "latin-1")
    assert printed() == b'"Zo\xeb\'s" 16-14 \\u0141\xf3d\\u017a'


def test_an_encoding_that_the_user_chose_is_kept(set_up, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp437")
    set_up(io.BytesIO, "cp437")
    assert printed().startswith(b'"Zo\x89\'s" 16-14')
