from flockmaster.demo import make_demo
from tournaments.accounts.services import accounts
from tournaments.models import User

GOOD = {"username": "olga", "password": "sheep-on-the-hill"}


def test_the_link_makes_one_account_and_signs_it_in(db, client):
    link = accounts.first_account_path()
    assert client.post(link, GOOD).url == "/olympiads/new/"
    assert client.get("/olympiads/new/").status_code == 200
    assert accounts.first_account_path() is None
    assert client.post(link, {**GOOD, "username": "mallory"}).url == "/sign-in/"
    assert User.objects.get().username == "olga"


def test_a_wrong_key_makes_no_account_and_the_home_page_hides_the_right_one(db, client):
    assert client.post("/welcome/guess/", GOOD).url == "/sign-in/"
    assert not User.objects.exists()
    assert accounts.first_account_path() not in client.get("/").text


def test_a_weak_password_is_refused_with_the_name_kept(db, client):
    response = client.post(accounts.first_account_path(), {**GOOD, "password": "password"})
    assert "too common" in response.context["form"].errors["password"][0]
    assert 'value="olga"' in response.text
    assert not User.objects.exists()


def test_an_account_made_for_a_token_leaves_the_link_open(db, client):
    token = accounts.token_for("olga")
    client.post(accounts.first_account_path(), GOOD)
    assert User.objects.get().check_password(GOOD["password"])
    assert accounts.token_for("olga") == token


def test_the_first_account_owns_the_demo(db, client):
    demo = make_demo()
    client.post(accounts.first_account_path(), GOOD)
    assert client.get(f"/olympiads/{demo.pk}/settings/").status_code == 200
