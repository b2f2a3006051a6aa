"""The `zhanggui` command."""

import typer

from gateway.cli.chat import chat
from gateway.cli.server.backup import backup, restore
from gateway.cli.server.claims import claims
from gateway.cli.server.erase import erase
from gateway.cli.server.keys import keys
from gateway.cli.server.model import model
from gateway.cli.server.report import report
from gateway.cli.server.serve import serve
from gateway.cli.server.setup import setup
from gateway.cli.server.simulate import simulate
from gateway.cli.server.staff import staff
from gateway.cli.settle import settle
from gateway.cli.shop.check import check
from gateway.cli.shop.connect import connect
from gateway.cli.shop.init import init
from gateway.cli.shop.learn import learn
from gateway.cli.shop.lint import lint
from gateway.cli.shop.publish import publish
from gateway.cli.shop.rehearse import rehearse_mandate
from gateway.cli.shop.test import play_tests
from gateway.cli.shop.translations import translations

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
app.command()(setup)
app.command()(serve)
app.command()(chat)
app.command()(init)
app.command()(check)
app.command()(translations)
app.command()(publish)
app.command()(connect)
app.command()(backup)
app.command()(restore)
app.command()(erase)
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
