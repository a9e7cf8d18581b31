"""A client that reads a page's form and sends it as a browser without JavaScript would."""

from html.parser import HTMLParser
from urllib.parse import urljoin

from django.test import Client

SITE = "http://testserver"
PASSWORD = "sheep-on-the-hill"


class Form(HTMLParser):
    """The page's first form that posts to an address ending in `to`, with its hidden fields."""

    def __init__(self, response, to=""):
        super().__init__()
        self.page = response.wsgi_request.build_absolute_uri()
        self.to, self.action, self.inside, self.hidden = to, None, False, {}
        self.feed(response.text)
        assert self.action, response.text

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "form":
            action = urljoin(self.page, attrs.get("action", ""))
            self.inside = not self.action and "method" in attrs and action.endswith(self.to)
            self.action = action if self.inside else self.action
        elif self.inside and attrs.get("type") == "hidden":
            self.hidden.setdefault(attrs["name"], []).append(attrs.get("value", ""))


class Browser(Client):
    def __init__(self, user=None):
        super().__init__(enforce_csrf_checks=True)
        if user:
            user.set_password(PASSWORD)
            user.save()
            self.sign_in(user)

    def form(self, path, to=""):
        return Form(self.get(path, follow=True), to)

    def send(self, form, headers=None, **typed):
        headers = {"Origin": SITE, "Referer": form.page} if headers is None else headers
        return self.post(form.action.removeprefix(SITE), form.hidden | typed, headers=headers)

    def sign_in(self, user):
        sent = self.send(self.form("/sign-in/"), username=user.username, password=PASSWORD)
        assert sent.status_code == 302
