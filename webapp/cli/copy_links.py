"""`petri copy-links`: take stored links along when moving to PostgreSQL."""

from collections import Counter
from contextlib import closing
from pathlib import Path

import click

from webapp.cli.messages import tell
from webapp.cli.server_options import setting
from webapp.settings import Settings


@click.command("copy-links")
@setting(
    "--data-dir",
    type=click.Path(file_okay=False, path_type=Path),
    help="Where the links are now.  [default: your user data folder]",
)
@setting("--database-url", metavar="URL", required=True, help="The PostgreSQL database to fill.")
def copy_links(data_dir: Path | None, database_url: str) -> None:
    """Copy stored links from a data folder to PostgreSQL.

    The folder stays as it is. It is safe to run again, and while servers use either side.
    """
    from webapp.sharing.link_store import Copied, LinkStore
    from webapp.storage.opening import postgres
    from webapp.storage.sqlite import Sqlite

    source = Sqlite(data_dir or Settings().data_dir)
    if not source.path.exists():
        raise click.ClickException(f"There is no {source.path}. Name its folder with --data-dir.")
    counts: Counter[Copied] = Counter()
    with closing(postgres(database_url)) as target:
        target.check()
        for link_id, outcome in LinkStore(target).copy_from(LinkStore(source)):
            counts[outcome] += 1
            if outcome is Copied.DAMAGED:
                tell(f"The link {link_id} is damaged, and was left out.")
    click.echo(
        f"Links copied: {counts[Copied.NEW]:,}. Already there: {counts[Copied.KNOWN]:,}. "
        f"Damaged: {counts[Copied.DAMAGED]:,}."
    )
