"""/campaign"""

from collections.abc import Mapping
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.cards.armournaut.battle.story import DEFENDING
from bot.cards.armournaut.story import ANSWERING
from bot.cards.campaign.data import campaigns_card, delete_card, deleted_campaign_card, export_card, preview_card
from bot.cards.campaign.history import history_card, luck_card, past_scene
from bot.cards.campaign.settings import NPC_HEALTH, SPENT_POINTS, attached_card, campaign_card, detached_card
from bot.cards.card import Card, card
from bot.cards.controls import Route
from bot.cards.remedies import explained
from bot.cogs.common import Number, Routed, command, finish_deleting, in_servers_and_dms
from bot.cogs.files import download, in_background
from bot.delivery.views import cards_of, view_of
from bot.interactions.request import Request, person
from bot.interactions.router import Routes
from engine.campaign.file import reading, writing
from engine.campaign.file.contents import Contents
from engine.campaign.file.preview import ImportPreview, preview
from engine.campaign.house_rules import MAX_REMINDER_HOURS, MAX_TIER
from engine.records import record
from engine.refusal import Refusal
from engine.service import campaigns, exports, history, imports, removal

_ANOTHER = "Another of this server's campaigns, from /campaign list (Manage Server)"
_Channel = discord.TextChannel | discord.ForumChannel | discord.VoiceChannel


def _choices(labels: Mapping[Any, str]) -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=label, value=str(value)) for value, label in labels.items()]


async def _history(request: Request, before: str) -> None:
    found = await request.run(history.past, int(before) if before else None)
    listed = [past_scene(cards_of(each), view_of(each), began, each.channel_id) for began, each in found.scenes]
    await request.conclude(history_card(listed, found.scenes[-1][1].id if found.more else None))


def _written(contents: Contents) -> tuple[bytes, str | None]:
    """Write the file and read it back, so that nobody deletes a campaign on the strength of one that won't open."""
    data = writing.write(contents)
    try:
        reading.read(data)
    except Refusal as refusal:
        return data, explained(refusal)
    return data, None


@record
class _ShownImport:
    contents: Contents
    size: int
    preview: ImportPreview


async def _preview_import(request: Request, contents: Contents, size: int, *, again: bool = False) -> None:
    found = await in_background(preview, await request.run(imports.destination, contents), contents)
    for scene in contents.prepared:  # a transaction each, so that other tables play on
        await request.run(imports.check, contents, scene)
    key = request.previews.keep(request.caller.person.id, _ShownImport(contents, size, found), size)
    await request.conclude(await in_background(preview_card, found, key, again=again))


async def _import(request: Request, key: str) -> None:
    shown = request.previews.take(request.caller.person.id, key, _ShownImport)
    if await request.run(imports.apply, shown.contents, shown.preview):
        await request.update(card("✅ Imported. `/character list` and `/chronicle show` have the result."))
    else:
        await _preview_import(request, shown.contents, shown.size, again=True)


async def _delete(request: Request, control: str) -> None:
    number, stamp = control.split(":")
    held = await request.run(removal.delete, int(number), stamp)
    if held.stamp != stamp:
        await request.update(delete_card(held, again=True))
        return
    await finish_deleting(request, "🗑️ The campaign is deleted.")
    notice = deleted_campaign_card(request.caller.person.id, held)
    await request.public(notice)
    await _announce(request, [each for each in held.channel_ids if each != request.caller.channel_id], notice)


async def _announce(request: Request, channel_ids: list[int], notice: Card) -> None:
    for channel_id in channel_ids:
        await request.dispatcher.messages.announce(channel_id, "Setpiece campaign", notice)


@in_servers_and_dms
class CampaignCog(Routed, commands.GroupCog, group_name="campaign", group_description="GMs and settings"):
    @app_commands.command(description="Show this campaign's GMs, channels and settings")
    @command
    async def show(self, request: Request) -> None:
        await request.private(campaign_card(await request.run(campaigns.summary)))

    @app_commands.command(description="Change this campaign's settings (GM)")
    @app_commands.describe(
        tier="The threat level of new scenes",
        answers="Who answers a claim",
        spent_points="What becomes of a Chronicle Point that a player spends",
        defence="Who defends in a battle",
        odds="Whether cards show the chances of claims, obstacles and crises",
        npc_health="How players see an NPC's health in encounters and chases",
        autopilot_points="Whether the autopilot may spend the GM's Chronicle Points",
        reminder_hours="Hours without a move before a scene reminds whoever it waits for; 0 for never",
        deadline_hours="Hours without a move before the autopilot moves for whoever is late; 0 for never",
    )
    @app_commands.choices(answers=_choices(ANSWERING), spent_points=_choices(SPENT_POINTS), defence=_choices(DEFENDING))
    @app_commands.choices(npc_health=_choices(NPC_HEALTH))
    @command
    async def settings(
        self,
        request: Request,
        tier: app_commands.Range[int, 1, MAX_TIER] | None = None,
        answers: str | None = None,
        spent_points: str | None = None,
        defence: str | None = None,
        odds: bool | None = None,
        npc_health: str | None = None,
        autopilot_points: bool | None = None,
        reminder_hours: app_commands.Range[int, 0, MAX_REMINDER_HOURS] | None = None,
        deadline_hours: app_commands.Range[int, 0, MAX_REMINDER_HOURS] | None = None,
    ) -> None:
        given = {
            "tier": tier,
            "answering": answers,
            "spent_points": spent_points,
            "defending": defence,
            "show_odds": odds,
            "npc_health": npc_health,
            "autopilot_spends": autopilot_points,
            "reminder_hours": reminder_hours,
            "deadline_hours": deadline_hours,
        }
        if changes := {name: value for name, value in given.items() if value is not None}:
            summary = await request.run(campaigns.set_house_rules, changes)
            await request.public(campaign_card(summary))
        else:
            await request.private(campaign_card(await request.run(campaigns.summary)))

    @app_commands.command(name="add-gm", description="Make someone a GM of this campaign (GM or Manage Server)")
    @app_commands.describe(user="The new GM")
    @command
    async def add_gm(self, request: Request, user: discord.User) -> None:
        await request.public(campaign_card(await request.run(campaigns.add_gm, person(user))))

    @app_commands.command(
        name="remove-gm", description="Stop someone being a GM of this campaign (GM or Manage Server)"
    )
    @app_commands.describe(user="The GM to remove")
    @command
    async def remove_gm(self, request: Request, user: discord.User) -> None:
        await request.public(campaign_card(await request.run(campaigns.remove_gm, person(user))))

    @app_commands.command(name="gm-role", description="Make everyone with a role a GM here (GM or Manage Server)")
    @app_commands.describe(role="The role. Leave it out to have no GM role")
    @command
    async def gm_role(self, request: Request, role: discord.Role | None = None) -> None:
        await request.public(campaign_card(await request.run(campaigns.set_gm_role, role.id if role else None)))

    @app_commands.command(description="Share this campaign with another channel (GM, with Manage Channel there)")
    @app_commands.describe(channel="The channel to attach")
    @command
    async def attach(self, request: Request, channel: _Channel) -> None:
        rights = discord.Permissions(int(request.data["resolved"]["channels"][str(channel.id)].get("permissions", 0)))
        summary = await request.run(
            campaigns.attach, channel.id, manages_it=rights.manage_channels or rights.administrator
        )
        notice = attached_card(request.caller.person.id, request.caller.home_id)
        if not await request.dispatcher.messages.announce(channel.id, "Setpiece campaign", notice):
            await request.run(campaigns.detach, channel.id, request.rng)
            raise Refusal(
                "The bot can't post in that channel to say so, and it stays unattached. Let the bot post there."
            )
        await request.public(campaign_card(summary))

    @app_commands.command(description="Take a channel out of this campaign (GM, or Manage Channel in that channel)")
    @app_commands.describe(channel="The channel to detach (default: this one)")
    @command
    async def detach(self, request: Request, channel: _Channel | None = None) -> None:
        caller = request.caller
        channel_id = channel.id if channel else caller.home_id
        staying = await request.run(campaigns.detach, channel_id, request.rng)
        notice = detached_card(caller.person.id, channel_id, staying)
        await request.public(notice)
        await _announce(request, [staying[0] if channel_id == caller.home_id else channel_id], notice)

    @app_commands.command(
        name="list", description="List this server's campaigns, even those whose channels are gone (Manage Server)"
    )
    @command
    async def list_all(self, request: Request) -> None:
        await request.private(campaigns_card(await request.run(removal.in_server)))

    @app_commands.command(name="history", description="List this campaign's past scenes and their results")
    @command
    async def past(self, request: Request) -> None:
        await _history(request, "")

    @app_commands.command(description="See how your own dice have fallen, against fair ones")
    @command
    async def dice(self, request: Request) -> None:
        await request.private(luck_card(await request.run(history.luck)))

    @app_commands.command(description="Get this campaign's characters, maps, points and settings as a file (GM)")
    @app_commands.describe(number=_ANOTHER)
    @command
    async def export(self, request: Request, number: Number | None = None) -> None:
        contents = await request.run(exports.gather, number)
        data, fault = await in_background(_written, contents)
        try:
            for scene in contents.prepared:
                await request.run(exports.check, number, scene)
        except Refusal as refusal:
            fault = fault or explained(refusal)
        if len(data) > (most := request.interaction.filesize_limit):
            raise Refusal(
                f"The file would be over the {most // 2**20} MB that Discord allows here. Ask the bot's host."
            )
        await request.private(export_card(contents, data, fault))

    @app_commands.command(
        name="import", description="Bring in an exported campaign (GM). It shows you the changes first"
    )
    @app_commands.describe(file="A file from /campaign export")
    @command
    async def import_file(self, request: Request, file: discord.Attachment) -> None:
        reading.require_size(file.size)
        await request.run(imports.permit)
        contents = await in_background(reading.read, await download(file))
        await _preview_import(request, contents, file.size)

    @app_commands.command(description="Delete this campaign and all that it holds (GM or Manage Server). It asks first")
    @app_commands.describe(number=_ANOTHER)
    @command
    async def delete(self, request: Request, number: Number | None = None) -> None:
        await request.private(delete_card(await request.run(removal.holdings, number)))

    @app_commands.command(description="Choose whether the bot sends you your dice by DM, in every server")
    @app_commands.describe(enabled="With DMs off, you see your dice by pressing My roll")
    @command
    async def dms(self, request: Request, enabled: bool) -> None:
        await request.run(campaigns.set_preferences, wants_dms=enabled)
        off = "📭 The bot won't DM you. Press **My roll** on the board to see your dice."
        await request.private(card("📬 Your dice will come by DM." if enabled else off))

    @app_commands.command(
        name="reminders", description="Choose whether scenes remind you when they wait for you, in every server"
    )
    @app_commands.describe(enabled="False mutes them")
    @command
    async def mute(self, request: Request, enabled: bool) -> None:
        await request.run(campaigns.set_preferences, wants_reminders=enabled)
        on = "🔔 A scene that has waited long for you will remind you."
        await request.private(card(on if enabled else "🔕 No scene will remind you."))

    def routes(self) -> Routes:
        return {Route.HISTORY: _history, Route.IMPORT: _import, Route.DELETE: _delete}
