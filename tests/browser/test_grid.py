"""Entering a round on the grid: by keyboard, by pasting, beside others and without a connection."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_usable, holding_back, wait_until_seen

PASTE = """(text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    const options = { clipboardData, bubbles: true, cancelable: true };
    document.activeElement.dispatchEvent(new ClipboardEvent("paste", options));
}"""
NAMES = [
    "Ada Byron",
    "Ben Okri",
    "Cy Young",
    "Di Prima",
    "Eve Best",
    "Flo Rida",
    "Sam Ash",
    "Zoë Ball",
]
CHESS = [
    {"label": "1–0", "places": [1, 2]},
    {"label": "½–½", "scores": ["0.5", "0.5"]},
    {"label": "0–1", "places": [2, 1]},
]


class Round:
    """A published round whose players sit in the order given, with its grid open."""

    def __init__(self, site, page, names=NAMES, size=2, buttons=None, stage=None, **settings):
        self.site, self.page = site, page
        olympiad = site.api("POST", "olympiads/", {"name": "Club night"})["id"]
        body = {"olympiad": olympiad, "name": "Open", "game": "generic", "format": "swiss"}
        if size > 1:
            body |= {"table_size": size, "games_per_match": 1}
        self.event = site.api("POST", "events/", body | settings)["id"]
        if buttons or stage:
            site.python(
                f"Event.objects.filter(pk={self.event}).update(result_buttons={buttons or []!r});"
                f"Stage.objects.filter(event={self.event}).update(**{stage or {'double': False}!r})"
            )
        entries = site.api("POST", f"events/{self.event}/entries/", [{"name": n} for n in names])
        ids = [entry["id"] for entry in entries]
        tables = [ids[at : at + size] for at in range(0, len(ids), size)]
        round_ = site.api("POST", f"events/{self.event}/rounds/", {"tables": tables})
        by_first = {match["seats"][0]: match["id"] for match in round_["matches"]}
        self.id, self.matches = round_["id"], [by_first[table[0]] for table in tables]
        site.sign_in(page)
        page.goto(f"{site.url}/rounds/{self.id}/grid/")
        expect(page.locator(".grid-row input:focus")).to_have_count(1)
        wait_until_seen(page)

    def row(self, index, game=1):
        return self.page.locator(f"#row-{self.matches[index]}-{game}")

    def box(self, index, seat=0, game=1):
        return self.row(index, game).locator(".grid-seat input").nth(seat)

    def stored(self, game=1, part="scores"):
        games = (self.site.request("GET", f"matches/{m}/games/{game}/") for m in self.matches)
        return [response.json().get(part) for response in games]

    def save_elsewhere(self, index, *scores):
        self.site.api("PUT", f"matches/{self.matches[index]}/games/1/", {"scores": scores})

    def type(self, keys):
        wait_until_seen(self.page)
        for number, part in enumerate(keys.split("\t")):
            if number:
                self.page.keyboard.press("Tab")
            self.page.keyboard.type(part)

    def paste(self, text):
        self.page.evaluate(PASTE, text)
        return self.page.locator("#grid-paste")

    def settle(self):
        expect(self.page.locator("[data-draft=queued], [data-draft=unsent]")).to_have_count(0)


@pytest.fixture
def grid(site, page):
    return lambda *arguments, **settings: Round(site, page, *arguments, **settings)


def test_thirty_tables_take_thirty_lines_and_no_page_load(grid, page):
    round_ = grid([f"Typist {number}" for number in range(60)])
    loads = []
    page.on("framenavigated", loads.append)
    forms = ["{}\t{}\n", "{}\n{}\n", "{}-{}\n", "{} {}\n"]
    results = [[16 + table, 40 - table] for table in range(26)]
    lines = [forms[table % 4].format(*result) for table, result in enumerate(results)]
    lines += ["-3--5\n", "2,5 -1.25\n", "½-½\n", "7 - 0\n"]
    results += [[-3, -5], [2.5, -1.25], [0.5, 0.5], [7, 0]]
    assert len(lines) == 30
    round_.type("".join(lines))
    expect(page.locator("#grid-count")).to_have_text("All saved")
    expect(page.locator(".badge.plausible")).to_have_count(30)
    assert round_.stored() == results
    assert loads == []


def test_jumping_leaving_and_correcting(grid, page):
    round_ = grid()
    round_.type("/3\n5 6\n")
    expect(round_.box(3)).to_be_focused()
    round_.type("prima\n1\t2")
    page.keyboard.press("ArrowUp")
    round_.type("\n")  # in the empty first table, which is passed over
    round_.type("zoe\n1,500\n3\n")
    expect(round_.row(3)).to_contain_text("thousands comma")
    expect(round_.box(3)).to_have_attribute("aria-invalid", "true")
    round_.type("/3\n9\n8\n")
    round_.settle()
    assert round_.stored() == [None, [1, 2], [9, 8], None]
    expect(page.locator("#grid-unsaved")).to_have_text("Not saved: 1")


@pytest.mark.parametrize("width", [360, 1200])
def test_a_result_saved_meanwhile_is_never_overwritten_unasked(grid, page, width):
    page.set_viewport_size({"width": width, "height": 740})
    round_ = grid()
    round_.type("1")
    round_.save_elsewhere(0, 3, 5)
    round_.save_elsewhere(2, 7, 8)
    expect(round_.box(2)).to_have_value("7")
    expect(round_.row(0)).to_contain_text("Saved by someone else just now: 3 – 5")
    round_.type("6\n14\n")
    expect(round_.row(0).locator(".grid-problem b")).to_have_text(["", "3–5", "16 – 14"])
    expect(round_.box(1)).to_be_focused()
    assert round_.stored()[0] == [3, 5]
    assert_usable(page)

    round_.save_elsewhere(1, 2, 2)
    round_.type("4 4\n")
    round_.row(1).get_by_role("button", name="Discard mine").click()
    expect(round_.box(1)).to_have_value("2")
    round_.row(0).get_by_role("button", name="Save mine instead").click()
    round_.settle()
    assert round_.stored() == [[16, 14], [2, 2], [7, 8], None]


@pytest.mark.parametrize("begun", ["", "9"])
def test_a_changed_table_keeps_its_place(grid, site, page, begun):
    round_ = grid()
    round_.type(f"1 0\n{begun}")
    round_.settle()
    seats = [site.api("GET", f"matches/{match}/")["seats"] for match in round_.matches]
    pair = {"first": seats[1][0], "second": seats[2][0]}
    changed = site.api("POST", f"rounds/{round_.id}/swap/", pair)["matches"]
    round_.matches = [match["id"] for match in sorted(changed, key=lambda match: match["table"])]
    expect(page.get_by_text("The players at this table have changed.")).to_have_count(2)
    round_.type("2 0\n3 0\n4 0\n")
    round_.settle()
    # What was begun for the old players is credited to nobody.
    assert round_.stored() == [[1, 0], None if begun else [2, 0], [3, 0], [4, 0]]


def test_half_a_correction_is_not_saved_by_leaving_it(grid, page):
    round_ = grid()
    round_.type("16 14\n")
    expect(round_.row(0)).to_contain_text("Plausible")
    round_.type("/1\n14")
    page.keyboard.press("ArrowDown")
    expect(page.locator("#grid-unsaved")).to_have_text("Not saved: 1")
    assert round_.stored()[0] == [16, 14]
    round_.type("/1\n\t16\t")
    expect(page.locator("[data-draft]")).to_have_count(0)
    assert round_.stored()[0] == [14, 16]


def test_chess_takes_only_its_own_results(grid, page):
    round_ = grid(preset="chess")
    round_.type("0-0\n0\n1\n")
    expect(round_.row(0)).to_contain_text("not one of this event's results: 1–0, ½–½, 0–1")
    round_.settle()
    assert round_.stored() == [None, [0, 1], None, None]


def test_the_row_in_use_stays_still_when_one_above_grows(grid, page):
    round_ = grid([f"Still {number}" for number in range(40)])
    round_.type("/10\n")
    with holding_back(page, "**/row/"):
        round_.type("1,500 2\n")
        expect(round_.row(9)).to_contain_text("Saving")
        before = round_.box(10).bounding_box()["y"]
    expect(round_.row(9)).to_contain_text("thousands comma")
    assert round_.box(10).bounding_box()["y"] == pytest.approx(before, abs=1)


def test_result_buttons_and_their_keys(grid, page):
    round_ = grid(buttons=CHESS)
    round_.type("d\n")
    round_.type("sam\n")  # a name that begins with two shortcuts
    expect(round_.box(3)).to_be_focused()
    round_.type("s\n1-0\n")
    round_.settle()
    assert round_.stored(part="places") == [[2, 1], [1, 2], None, [1, 1]]
    round_.row(0).get_by_role("button", name="½–½").click()
    round_.box(2).focus()
    round_.paste("0-1\n1/2-1/2\n")
    page.keyboard.press("Enter")
    round_.settle()
    assert round_.stored(part="places") == [[1, 1], [1, 2], [2, 1], [1, 1]]
    expect(round_.row(2).get_by_role("button", pressed=True)).to_contain_text("0–1")
    assert_usable(page)


def test_shortcuts_wait_their_turn_behind_a_slow_save(grid, page):
    round_ = grid(buttons=CHESS)
    with holding_back(page, "**/row/"):
        round_.type("a\ns\nd\n")
        expect(page.locator("[data-draft=queued]")).to_have_count(3)
    round_.settle()
    assert round_.stored(part="places") == [[1, 2], [1, 1], [2, 1], None]


def test_a_correction_typed_while_its_row_is_on_its_way_wins(grid, page):
    round_ = grid()
    with holding_back(page, "**/row/"):
        round_.type("16 14\n/1\n14 16\n")
    round_.settle()
    assert round_.stored()[0] == [14, 16]
    expect(page.locator("[data-draft]")).to_have_count(0)


def test_herds_go_to_the_full_form_and_the_row_then_shows_them(grid, site, page):
    round_ = grid(NAMES[:2], game="battle-sheep")
    round_.type("16 16\n")
    round_.row(0).get_by_role("link", name="Full form").click()
    page.wait_for_url("**/enter/")
    body = {"scores": [16, 16], "herds": [9, 7]}
    site.api("PUT", f"matches/{round_.matches[0]}/games/1/", body)
    page.go_back()
    expect(round_.row(0)).to_contain_text("Ada Byron won on herds 9–7")
    expect(page.locator("#grid-count")).to_have_text("All saved")


def test_a_table_on_another_page_is_found(grid, page):
    round_ = grid([f"Paged {number}" for number in range(122)], games_per_match=5)
    round_.type("1 0\n/61\n")
    expect(round_.box(60)).to_be_focused()
    round_.type("2 3\n")
    round_.settle()
    assert round_.stored()[::60] == [[1, 0], [2, 3]]


def test_a_paste_is_shown_first_and_overwrites_nothing(grid, page):
    round_ = grid()
    round_.save_elsewhere(2, 7, 8)
    expect(round_.box(2)).to_have_value("7")
    block = "White\tBlack\r\n16\t14\r\n\t\r\n1\t2\r\n-3\t4,5\r\n9\t9\r\n\r\n"
    notes = round_.paste(block)
    expect(notes).to_contain_text("“White Black” was taken for a heading")
    expect(notes).to_contain_text("Lines left out: 1")
    expect(notes).to_contain_text("another result: 1")
    expect(round_.box(3, 1)).to_have_value("4,5")
    assert_usable(page)
    page.keyboard.press("Escape")
    expect(round_.box(3, 1)).to_have_value("")
    assert round_.stored() == [None, None, [7, 8], None]

    round_.paste(block)
    page.keyboard.press("Enter")
    expect(round_.row(2)).to_contain_text("Conflict")
    round_.settle()
    assert round_.stored() == [[16, 14], None, [7, 8], [-3, 4.5]]


@pytest.mark.parametrize(
    ("pastes", "stored", "note"),
    [
        (["1\n3\n", "2\n4\n"], [[1, 2], [3, 4], None, None], "in order: 2"),
        (["4\t1-0\n2\t5-6\n9\t1-1"], [None, [5, 6], None, [1, 0]], "Line 3, “9 1-1”"),
        (["3\t7\t8\nTable 1\t1\t2"], [[1, 2], None, [7, 8], None], "by table number: 2"),
        (["2\tDi Prima\t9\tYoung, Cy\t4"], [None, [4, 9], None, None], "by name: 1"),
        (["Ben Okri 2\nzoe ball 3\nAda Byron 1"], [[1, 2], None, None, None], "lack a score"),
        (["Ada Byron\tCy Young\t1-0\nEve Best\t2\t0"], [None, None, [2, 0], None], "fits no row"),
        (["1\t0\nn/a\n2\t0"], [[1, 0], None, [2, 0], None], "Line 2, “n/a”"),
        (["-\n5\t1\n6\t2"], [None, [5, 1], [6, 2], None], "Line 1, “-”"),
        (["DNS\t#N/A\n5\t1"], [None, [5, 1], None, None], "Line 1, “DNS #N/A”"),
        (["krank\n5\t1"], [None] * 4, "could be a heading"),
    ],
)
def test_pasted_lines_find_their_rows(grid, page, pastes, stored, note):
    round_ = grid()
    for seat, text in enumerate(pastes):
        round_.box(0, seat).focus()
        notes = round_.paste(text)
    expect(notes).to_contain_text(note)
    page.keyboard.press("Enter")
    round_.settle()
    assert round_.stored() == stored


def test_rows_outlast_a_lost_connection_a_reload_and_a_sign_out(grid, site, page, browser_errors):
    round_ = grid()
    page.route("**/row/", lambda route: route.abort())
    round_.type("16 14\n3 5\n7")
    expect(page.get_by_text("Not sent yet")).to_have_count(2)
    warnings = []
    page.on("dialog", lambda dialog: (warnings.append(dialog.type), dialog.accept()))
    page.reload()
    expect(round_.box(1, 1)).to_have_value("5")
    expect(round_.box(2)).to_have_value("7")
    assert warnings == ["beforeunload"]

    page.context.clear_cookies()  # the sign-in and the CSRF token
    # A retry that has already set off still has its cookies. The next one waits for it to fail.
    page.wait_for_event("requestfailed", lambda request: request.url.endswith("/row/"))
    page.unroute("**/row/")
    expect(page.get_by_text("You are signed out, so")).to_be_visible()
    assert round_.stored() == [None] * 4
    site.sign_in(page)
    round_.settle()
    assert round_.stored() == [[16, 14], [3, 5], None, None]
    browser_errors[:] = [error for error in browser_errors if "ERR_FAILED" not in error]


def test_a_row_of_a_round_that_was_taken_back_is_kept_apart(grid, site, page):
    round_ = grid()
    site.api("DELETE", f"rounds/{round_.id}/")
    again = site.api("POST", f"events/{round_.event}/rounds/")
    round_.type("16 14\n")
    expect(round_.row(0)).to_contain_text("or taken the round back")
    expect(page.locator("#grid-gone")).to_be_visible()
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto(f"{site.url}/rounds/{again['id']}/grid/")
    strays = page.locator("#grid-strays")
    expect(strays).to_contain_text("Ada Byron – Ben Okri")
    expect(strays).to_contain_text("16 – 14")
    expect(page.locator("#grid-count")).to_have_text("To enter: 4")
    strays.get_by_role("button", name="Discard mine").click()
    expect(strays).to_be_hidden()


def test_keys_pass_over_a_game_that_is_not_needed_and_a_deciding_one_appears(grid, page):
    stage = {"stop_when_decided": True}
    round_ = grid(NAMES[:4], format="knockout", games_per_match=3, stage=stage)
    round_.type("5 1\n5 2\n" + "1 0\n0 1\n2 2\n")
    expect(round_.row(0, game=3)).to_contain_text("Not needed")
    expect(round_.row(1, game=4)).to_contain_text("Deciding game")
    page.keyboard.press("ArrowDown")
    round_.type("0 7\n")
    expect(page.locator("#grid-count")).to_have_text("All saved")
    assert [round_.stored(game) for game in (1, 2, 3, 4)] == [
        [[5, 1], [1, 0]],
        [[5, 2], [0, 1]],
        [None, [2, 2]],
        [None, [0, 7]],
    ]


def test_a_score_list_on_a_phone(grid, page):
    page.set_viewport_size({"width": 360, "height": 740})
    round_ = grid(["Zoë Ball", "Ada Byron", "Cy Young", "Ben Okri"], size=1, format="score-list")
    round_.type("37\n-2\n")
    notes = round_.paste("Name\tScore\nZoe Ball\t12,5\nNobody\t1\nCy Young\t40\n")
    expect(notes).to_contain_text("by name: 2")
    assert_usable(page)
    page.keyboard.press("Enter")
    expect(page.locator("#grid-count")).to_have_text("All saved")
    assert round_.stored() == [[12.5], [37], [40], [-2]]
