def test_a_signed_in_page_runs_no_inline_script(site, page, browser_errors):
    site.sign_in_by_form(page)
    assert page.get_by_role("link", name="organiser").is_visible()
    assert browser_errors == []
    with page.expect_console_message():
        page.evaluate(
            "document.body.appendChild(document.createElement('script')).text = 'ran = 1'"
        )
    assert page.evaluate("window.ran") is None
    assert "Content Security Policy" in browser_errors.pop()


def test_an_anonymous_visitor_gets_no_session(client, db, django_assert_max_num_queries):
    with django_assert_max_num_queries(10) as made:
        response = client.get("/")
    assert (response.status_code, list(response.cookies)) == (200, [])
    assert not [query for query in made.captured_queries if "django_session" in query["sql"]]
