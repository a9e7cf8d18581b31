import re

from playwright.sync_api import expect

from tests.support.site import PASSWORD, ROOT

SET_UP = f"""
import sys; sys.path.append({str(ROOT)!r})
from tests.support.awards import *
from tournaments.models import User
olympiad = winter_games(User.objects.get(username="organiser"))
event = ranked_event(olympiad, ["Ada North", "Ben East", "Cy South", "Di West"], "Go")
print(olympiad.pk)
"""


def press(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).click()


def test_an_invited_owner_picks_a_group_awards_and_prints(site, page, new_context):
    site.sign_in(page)
    olympiad = f"{site.url}/olympiads/{site.python(SET_UP)}/"
    page.goto(olympiad + "officials/")
    page.get_by_label("Owner: can do everything").check()
    press(page, "Make a link")

    phone = new_context(viewport={"width": 360, "height": 700}).new_page()
    phone.goto(page.get_by_label("The link").input_value())
    phone.get_by_label("Name to sign in with").fill("second-owner")
    phone.get_by_label("Password").fill(PASSWORD)
    press(phone, "Make an account and accept")
    press(phone, "Settings", "link")
    press(phone, "Medal tables, and groups such as juniors", "link")
    press(phone, "Groups", "link")
    phone.get_by_label("Name", exact=True).fill("Women")
    phone.get_by_label("Only people whom I pick").check()
    press(phone, "Create the group")
    phone.get_by_label("Di West").check()
    press(phone, "Save the members")
    press(phone, "Medals", "link")
    press(phone, "Go", "link")
    press(phone, "Award the medals")
    expect(phone.get_by_role("heading", level=1)).to_have_text("Medals Awarded")

    page.goto(olympiad + "pentamind/")
    press(page, "Award the title")
    expect(page.get_by_role("row").nth(1)).to_have_text(re.compile(r"1\s+Ada North.*90\.00", re.S))

    press(phone, "Certificates", "link")
    page.goto(phone.url)
    expect(page.get_by_role("article").last).to_contain_text(re.compile("Women.*Di West", re.S))
    page.wait_for_load_state()
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 4
