"""The `zhanggui` command."""

import typer

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)


@app.callback()
def zhanggui() -> None:
    """A sales and service chat backend for online shops."""
