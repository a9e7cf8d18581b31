import io

import pytest
from django.contrib.auth import authenticate
from django.core.management import CommandError, call_command

from tournaments.accounts.services import accounts

pytestmark = pytest.mark.django_db


def reset(monkeypatch, name, password):
    monkeypatch.setattr("sys.stdin", io.StringIO(password + "\n"))
    call_command("password", name)


def test_token_prints_only_the_token_and_always_the_same(capsys):
    call_command("token", "ada")
    call_command("token", "ada")
    assert capsys.readouterr().out == f"{accounts.token_for('ada')}\n" * 2


def test_five_wrong_passwords_lock_one_name_until_it_is_reset(rf, monkeypatch):
    def signs_in(name, password):
        return authenticate(rf.post("/"), username=name, password=password) is not None

    accounts.create_account("ada", "a forgotten phrase")
    accounts.create_account("ben", "on the same Wi-Fi")
    for _ in range(5):
        assert not signs_in("ada", "a guess")
    assert not signs_in("ada", "a forgotten phrase")
    assert signs_in("ben", "on the same Wi-Fi")
    reset(monkeypatch, "Ada", "a brand new phrase")
    assert signs_in("ada", "a brand new phrase")


@pytest.mark.parametrize(
    ("name", "password", "message"),
    [("ada", "short", "too short"), ("nobody", "a brand new phrase", "nobody. There are: ada")],
)
def test_a_refused_reset_changes_nothing(monkeypatch, name, password, message):
    user = accounts.create_account("ada", "a forgotten phrase")
    with pytest.raises(CommandError, match=message):
        reset(monkeypatch, name, password)
    user.refresh_from_db()
    assert user.check_password("a forgotten phrase")
