"""What all the requests to one app share."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from threading import Event

from flask import current_app

from engine import formats
from engine.jobs import Job
from engine.library import Collection
from engine.library.golly import GollyCollection, find_golly
from engine.pattern import Pattern
from engine.rules import RuleFiles
from engine.sentences import tr
from webapp.capacity.blocking import off_thread
from webapp.capacity.quotas import Quotas
from webapp.discovery.service import SearchService
from webapp.presets import PRESETS
from webapp.rooms.registry import OpenRooms
from webapp.settings import Settings
from webapp.sharing import links
from webapp.sharing.link_store import LinkStore
from webapp.storage.room_store import RoomStore


@dataclass(frozen=True)
class Services:
    """An app's settings and stores, and an event that is set once the engine is compiled."""

    settings: Settings
    store: LinkStore
    compiled: Event
    quotas: Quotas
    rooms: RoomStore
    open_rooms: OpenRooms

    @property
    def rule_files(self) -> RuleFiles:
        """The server's own rule files."""
        return RuleFiles(folder=self.settings.rules_dir, fallback=self.golly.rules_dir)

    def board_of(self, parameters: Mapping[str, str]) -> Job[tuple[Pattern, links.Opening]]:
        """Return a link's start, and how it opens."""
        reading, opening = self.open_link((yield from self.with_stored(parameters)))
        return reading.pattern if reading else Pattern(), opening

    @cached_property
    def collection(self) -> Collection:
        """The user's own patterns."""
        return Collection(self.settings.patterns, self.settings.rules_dir)

    def with_stored(self, parameters: Mapping[str, str]) -> Job[Mapping[str, str]]:
        """Return a link's parameters with `s` looked up, so that `open_link` need not block."""
        given = {name: value for name, value in parameters.items() if value.strip()}
        if "s" not in given or "world" in given:
            return parameters
        stored = yield from off_thread(self.store.get, given.pop("s"))
        return stored | given

    @cached_property
    def searches(self) -> SearchService:
        """What runs Discover's searches."""
        return SearchService(self.settings.limits)

    @cached_property
    def golly(self) -> GollyCollection:
        """Golly's patterns and rules, which are none unless it is wanted and installed."""
        wanted = self.settings.golly
        return GollyCollection(find_golly() if wanted == "auto" else wanted)

    @property
    def collections(self) -> tuple[Collection, ...]:
        return self.collection, self.golly

    def open_link(
        self, parameters: Mapping[str, str], files: RuleFiles | None = None
    ) -> tuple[formats.Reading | None, links.Opening]:
        """Return a link's start, if it has one, and how it opens."""
        reading, opening = links.open_link(
            _with_preset(parameters), self.store, files or self.rule_files, self.collections
        )
        if reading and parameters.get("world", "").strip():
            reading = replace(reading, format="world")
        return reading, opening


def _with_preset(parameters: Mapping[str, str]) -> Mapping[str, str]:
    """Return a link's parameters, with those of the preset that `world` names as defaults."""
    given = {name: value for name, value in parameters.items() if value.strip()}
    if "world" not in given:
        return parameters
    if given.keys() & {"rle", "pattern", "s", "soup"}:
        raise links.LinkError(tr("A link that names a world cannot have a pattern as well."))
    preset = PRESETS.get(given["world"].strip().lower())
    if preset is None:
        raise links.LinkError(tr("There is no world called {name!r}.", name=given["world"][:40]))
    start = preset.pattern()
    opening = preset.link_opening
    if "ask" in given:
        opening = replace(opening, generation=None, play=False)  # the run might be the answer
    return {"rle": formats.compact(start)} | links.opening_parameters(opening, start) | given


def services() -> Services:
    """Return the current app's services."""
    found: Services = current_app.extensions["petri"]
    return found
