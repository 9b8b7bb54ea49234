"""What pages are told of slow work, and of work that has failed."""

import logging

from engine.errors import PetriError
from engine.numbers import written
from engine.sentences import tr
from webapp.protocol import commands, events

_log = logging.getLogger(__name__)


def busy_event(
    command: commands.BoardCommand | None,
    generation: int,
    target: int | None,
    share_done: float | None,
) -> events.Busy:
    """Return the event that says how some work stands."""
    if isinstance(command, commands.Export):
        return events.Busy(tr("Exporting"), None, None, share_done or 0.0)
    if target is None:
        return events.Busy(tr("Replaying"), None, None, None)
    label = tr("Going to generation {generation}", generation=written(target))
    return events.Busy(label, str(generation), str(target), None)


def message_for(error: Exception) -> str:
    """Return the sentence for a failure, and log it if it is a fault."""
    if isinstance(error, PetriError):
        return str(error)
    _log.error("A board failed", exc_info=error)
    return tr("Something went wrong in the server. Your drawing is safe in this page.")
