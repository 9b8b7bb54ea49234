"""Structs as the JSON of requests and answers."""

from typing import TypeVar

import msgspec
from flask import Response

from engine.errors import PetriError
from engine.sentences import tr
from webapp.languages import encoder_for, wanted_language

T = TypeVar("T")


def decoded(body: bytes, kind: type[T]) -> T:
    """Return the message in a request's body."""
    try:
        return msgspec.json.decode(body, type=kind)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise PetriError(
            tr("The server did not understand the request: {error}", error=error)
        ) from None


def answer(message: msgspec.Struct, status: int = 200) -> Response:
    """Return the response that carries a message, in the request's language."""
    body = encoder_for(wanted_language()).encode(message)
    return Response(body, status, mimetype="application/json")
