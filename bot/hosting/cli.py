"""The `setpiece` program."""

import asyncio
import logging
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, NoReturn

import discord
import typer
from pydantic import ValidationError

from bot.hosting.registration import CommandsRefused
from bot.hosting.run import NO_TOKEN, CannotConnect, serve
from bot.hosting.settings import Settings
from engine.store.backup import back_up
from engine.store.failures import DatabaseUnusable

# Typer's own tracebacks can print local variables, and the token is one.
app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)


@app.callback()
def main() -> None:
    """Setpiece referees tabletop pursuits, battles, chases and encounters in Discord."""


@app.command()
def run() -> None:
    """Run the bot. It needs DISCORD_TOKEN, in the environment or in a .env file."""
    settings = _settings()
    if settings.discord_token is None:
        _fail(NO_TOKEN)
    _start_logging(settings.log_level)
    try:
        asyncio.run(serve(settings.discord_token.get_secret_value(), settings))
    except (DatabaseUnusable, CannotConnect, CommandsRefused) as error:
        _fail(str(error))


@app.command()
def doctor(
    channel: Annotated[
        int | None,
        typer.Option(
            help="Also post, edit and delete trial boards there, and DM the app's owner.", metavar="ID", min=1
        ),
    ] = None,
) -> None:
    """Check the token, the install settings, the database and the commands. The bot can go on running."""
    from bot.hosting.doctor.examination import examine

    async def report() -> bool:
        failed = False
        async for finding in examine(settings, channel):
            typer.echo(finding)
            failed |= finding.failed
        return failed

    settings = _settings()
    logging.disable(logging.WARNING)  # whatever a library warns of is in the report
    raise typer.Exit(int(asyncio.run(report())))


@app.command()
def backup(
    file: Annotated[Path, typer.Argument(help="Where to save the copy.", metavar="FILE")],
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace FILE if it exists.")] = False,
) -> None:
    """Save a copy of the database that DATABASE_URL names. The bot can go on running."""
    try:
        back_up(_settings().database_url, file, overwrite=overwrite)
    except DatabaseUnusable as error:
        _fail(str(error))
    typer.echo(f"Backed up to {file}")


@app.command()
def demo(browser: Annotated[bool, typer.Option(help="Open the demo, as well as printing its address.")] = True) -> None:
    """Play in your browser against a simulated Discord. It needs no account, and keeps nothing."""
    if not all(map(find_spec, ("simcord", "linkify_it", "regex"))):
        _fail('The demo is an extra. Install it from the project\'s folder with: pip install ".[demo]"')
    from bot.demo.run import serve_demo

    _start_logging("WARNING")
    asyncio.run(serve_demo(open_browser=browser))


def _settings() -> Settings:
    try:
        return Settings()
    except ValidationError as invalid:
        _fail(" ".join(f"{str(error['loc'][0]).upper()}: {error['msg']}." for error in invalid.errors()))
    except UnicodeDecodeError:
        _fail("The .env file must be saved as UTF-8.")


def _start_logging(level: str) -> None:
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    for package in ("bot", "engine"):
        logging.getLogger(package).setLevel(level)
    # discord.py's debug log holds whole messages, secret dice included.
    logging.getLogger("discord.gateway").setLevel(max(logging.INFO, logging.getLevelNamesMapping()[level]))
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


def _fail(message: str) -> NoReturn:
    typer.echo(message, err=True)
    raise typer.Exit(1)
