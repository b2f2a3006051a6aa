"""The `zhanggui` command."""

import typer

from gateway.cli.backup import backup, restore
from gateway.cli.chat import chat
from gateway.cli.check import check
from gateway.cli.claims import claims
from gateway.cli.connect import connect
from gateway.cli.init import init
from gateway.cli.keys import keys
from gateway.cli.learn import learn
from gateway.cli.lint import lint
from gateway.cli.model import model
from gateway.cli.publish import publish
from gateway.cli.rehearse import rehearse_mandate
from gateway.cli.report import report
from gateway.cli.serve import serve
from gateway.cli.settle import settle
from gateway.cli.simulate import simulate
from gateway.cli.staff import staff
from gateway.cli.test import play_tests

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
app.command()(serve)
app.command()(chat)
app.command()(init)
app.command()(check)
app.command()(publish)
app.command()(connect)
app.command()(backup)
app.command()(restore)
app.add_typer(keys, name="keys")
app.add_typer(model, name="model")
app.add_typer(staff, name="staff")
app.add_typer(claims, name="claims")
app.command()(learn)
app.command()(report)
app.command()(simulate)
app.command("rehearse")(rehearse_mandate)
app.command()(lint)
app.command()(settle)
app.command("test")(play_tests)


@app.callback()
def zhanggui() -> None:
    """A sales and service chat backend for online shops."""
