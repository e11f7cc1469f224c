"""`setpiece doctor`, against the stand-in with each fault switched on."""

import asyncio
from dataclasses import dataclass

import pytest
from discord.http import Route

from bot.hosting.doctor import trial
from bot.hosting.doctor.examination import examine
from bot.hosting.doctor.samples import sample_boards
from bot.hosting.settings import Settings
from engine.kinds import KINDS
from engine.store.database import Database
from tests.loopback import faults
from tests.loopback.channels import FORUM, PRIVATE_THREAD
from tests.loopback.discord_server import NOWHERE, TOKEN, DiscordServer
from tests.loopback.portal import INVITED_WITH, OWNER_ID
from tests.loopback.program import PROGRAM, Program
from tests.support.released import write_released

_ATTACH_FILES = 1 << 15


@dataclass
class SetUp:
    discord: DiscordServer
    url: str
    channel_id: int
    token: str | None = TOKEN

    async def report(self, *, in_channel=False):
        settings = Settings(_env_file=None, discord_token=self.token, database_url=self.url)
        return [each async for each in examine(settings, self.channel_id if in_channel else None)]

    async def failures(self, **options):
        """All but the commands, which only a start registers."""
        found = await self.report(**options)
        return {each.subject: each.text for each in found if each.failed and each.subject != "Commands"}

    @property
    def left_behind(self):
        return self.discord.history(self.channel_id) + self.discord.history(OWNER_ID)


@pytest.fixture(scope="module")
def boards(tmp_path_factory):
    return asyncio.run(sample_boards(Database(f"sqlite:///{tmp_path_factory.mktemp('samples')}/s.db"), 1, 2))


@pytest.fixture
async def set_up(database_path, boards, monkeypatch):
    monkeypatch.setattr(trial, "sample_boards", lambda *_: asyncio.sleep(0, boards))
    async with DiscordServer() as discord:
        monkeypatch.setattr(Route, "BASE", f"http://127.0.0.1:{discord.port}/api")
        yield SetUp(discord, f"sqlite:///{database_path}", discord.new_channel())


async def test_the_program_passes_a_sound_set_up_while_the_bot_runs(set_up, tmp_path):
    discord, folder = set_up.discord, tmp_path / "doctor"
    assert "`setpiece run` registers them" in (await set_up.report())[-1].text
    folder.mkdir()
    command = (PROGRAM, "doctor", "--channel", str(set_up.channel_id))
    async with Program(discord, tmp_path, DATABASE_URL=set_up.url) as bot:
        await bot.start()
        doctor = Program(discord, folder, command=command, DATABASE_URL=set_up.url)
        assert await (await doctor.launch()).wait() == 0, doctor.output
    lines = doctor.output.splitlines()
    assert all(each.startswith("ok ") for each in lines) and TOKEN not in doctor.output
    assert all(f"{kind.capitalize()} board: " in doctor.output for kind in KINDS)
    assert doctor.output.count("picture kept: It was listed by its id") == 2
    assert (set_up.left_behind, discord.portal.syncs, lines[-1]) == (
        [],
        1,
        "ok   Cleaning up: 6 messages were deleted.",
    )


@pytest.mark.parametrize(
    ("setting", "remedy"),
    [
        ({"scopes": ["applications.commands"]}, "add the scope bot"),
        ({"permissions": INVITED_WITH - _ATTACH_FILES}, "doesn't ask for Attach Files."),
        ({"guild_install": False}, "tick Guild Install"),
        ({"code_grant": True}, "switch off Requires OAuth2 Code Grant"),
        ({"endpoint_url": "https://example.com"}, "clear Interactions Endpoint URL"),
    ],
)
async def test_each_wrong_setting_in_the_portal_is_named(set_up, setting, remedy):
    vars(set_up.discord.portal).update(setting)
    ((subject, text),) = (await set_up.failures()).items()
    assert subject == "Install settings" and remedy in text


async def test_no_user_install_is_a_note_and_no_server_a_failure(set_up):
    set_up.discord.portal.user_install = False
    set_up.discord.guilds.clear()
    assert any(str(each).startswith("note") and "tick User Install" in each.text for each in await set_up.report())
    ((subject, text),) = (await set_up.failures()).items()
    assert subject == "Servers" and "oauth2/authorize" in text


@pytest.mark.parametrize(("token", "message"), [(None, "is not set"), ("a-wrong-one", "rejected DISCORD_TOKEN")])
async def test_a_bad_token_and_a_bad_database_are_both_reported_without_their_secrets(set_up, token, message):
    set_up.token, set_up.url = token, "mysql://me:hunter2@host/games"
    found = await set_up.failures(in_channel=True)
    assert [*found] == ["Database", "Token"] and message in found["Token"]
    assert "hunter2" not in str(found) and "a-wrong-one" not in str(found)


async def test_an_outage_is_not_blamed_on_the_token(set_up):
    set_up.discord.fail(NOWHERE, "ask", faults.OUTAGE)
    assert [*await set_up.failures()] == ["Discord"]


async def test_an_older_database_is_left_as_it_is(set_up, tmp_path):
    before = write_released(path := tmp_path / "released.db").read_bytes()
    set_up.url = f"sqlite:///{path}"
    assert "next start will upgrade it" in (await set_up.report())[0].text and path.read_bytes() == before


@pytest.mark.parametrize(
    ("kind", "remedy"), [(None, "Copy Channel ID"), (PRIVATE_THREAD, "mention it"), (FORUM, "a forum's post")]
)
async def test_a_channel_that_cant_be_used(set_up, kind, remedy):
    set_up.channel_id = set_up.discord.new_channel(kind=kind) if kind else set_up.discord.new_id()
    ((subject, text),) = (await set_up.failures(in_channel=True)).items()
    assert subject == "Channel" and remedy in text


async def test_missing_permissions_and_closed_dms(set_up):
    set_up.discord.fail(set_up.channel_id, "post", faults.NO_PERMISSION)
    set_up.discord.fail(OWNER_ID, "post", faults.CLOSED_DMS)
    found = await set_up.failures(in_channel=True)
    assert "allow DMs" in found.pop("DM to the owner")
    assert len(found) == len(KINDS) + 1 and all("Give the bot Send Messages" in each for each in found.values())


async def test_a_refused_edit_a_doubled_post_and_a_failed_deletion(set_up):
    discord = set_up.discord
    discord.fail(set_up.channel_id, "edit", faults.INVALID_BODY, times=1)
    discord.fail(OWNER_ID, "read", faults.NO_ACCESS)  # the edit's own reply is read instead
    discord.fail(OWNER_ID, "delete", faults.OUTAGE)
    discord.honours_nonces = False
    found = await set_up.failures(in_channel=True)
    assert [*found] == ["Board, picture kept", "Repeated post", "Cleaning up"]
    assert set_up.left_behind == discord.history(OWNER_ID) and found["Cleaning up"].startswith("1 of")


@pytest.mark.parametrize(("quirk", "changes"), [("loses", ["kept"]), ("ignores", ["replaced", "removed"])])
async def test_edits_that_are_taken_and_leave_the_wrong_picture(set_up, monkeypatch, quirk, changes):
    messages, edit = set_up.discord.messages, set_up.discord.messages.edit

    def faulty(message, body, uploads):
        if "nonce" not in body and quirk == "ignores":
            return message
        if "nonce" not in body and not uploads:
            messages.files.update(dict.fromkeys(messages.files))
        return edit(message, body, uploads)

    monkeypatch.setattr(messages, "edit", faulty)
    found = await set_up.failures(in_channel=True)
    assert [*found] == [f"{place}, picture {change}" for place in ("Board", "DM") for change in changes]
    assert set_up.left_behind == []
