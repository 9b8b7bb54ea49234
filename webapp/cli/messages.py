"""Words for the person at the terminal, kept apart from a command's result."""

import re

import click

# A database's URL may hold a password, and an error quotes one that is typed in the wrong place.
_DATABASE_URL = re.compile(r"(postgres(?:ql)?:/+)(?!user:password@)\S+")


def tell(message: str) -> None:
    message = _DATABASE_URL.sub(r"\1...", message)
    click.echo(f"petri: {message}", err=True)
