"""Every move of a replay in one script, since a page in a folder cannot fetch them."""

import json
from typing import Any

from django.conf import settings
from django.template import Context, engines
from django.urls import resolve

from tournaments.core.permissions import Access
from tournaments.models import Match
from tournaments.playing.queries.analyses import setup_of
from tournaments.playing.queries.replays import recorded
from tournaments.publishing.routes import Page
from tournaments.publishing.versions import code_version, digest


class Frames:
    def __init__(self, page: Page, access: Access) -> None:
        route, self.event = resolve(page.path).kwargs, access.event
        match = Match.objects.select_related("round__stage").get(pk=route["pk"])
        assert self.event
        match.round.stage.event = self.event
        self.game = recorded(match, route["number"], access)
        self.setup = setup_of(self.game.played.game)
        self.last = self.game.frame(None)
        # The name changes with the content, so an unchanged game is not drawn again. The secret
        # keeps anyone from testing guesses at the full names in the record.
        shown = self.game.played.game.record, self.setup, self.last, self.game.names
        version = digest(settings.SECRET_KEY, code_version(), *shown)
        self.file = f"{page.file.removesuffix('.html')}-{version[:12]}.js"

    def script(self) -> bytes:
        """Frames share most of their lines, so each line is written once. See `replay.js`."""
        assert self.event and self.event.engine.viewer
        viewer, record = self.event.engine.viewer, self.game.played.game.record
        template: Any = engines["django"].get_template("games/_frame.html")
        count = len(self.last.actions)
        # Localising the drawings' coordinates would take half the time.
        shared = {"event": self.event, "names": self.game.names, "moves": count}
        context = Context(shared, use_l10n=False)
        lines: dict[str, int] = {}
        moves = []
        for frame in viewer.frames(record, self.setup):
            with context.push(frame=frame):
                html = template.template.render(context)
            own = filter(None, map(str.strip, html.split("\n")))
            moves.append([lines.setdefault(line, len(lines)) for line in own])
        frames = json.dumps({"lines": list(lines), "moves": moves}, separators=(",", ":"))
        return f"window.copiedFrames = {frames};\n".encode()
