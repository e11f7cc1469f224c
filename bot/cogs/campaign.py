"""/campaign"""

from collections.abc import Mapping
from typing import Any

import discord
from discord import app_commands

from bot.cards.armournaut.battle.story import DEFENDING
from bot.cards.armournaut.story import ANSWERING
from bot.cards.campaign.settings import SPENT_POINTS, campaign_card, scene_reminder_card
from bot.cards.card import card
from bot.cogs import scene
from bot.cogs.common import IN_SERVERS_AND_DMS, Context, command
from bot.interactions.request import person
from engine.campaign.house_rules import MAX_REMINDER_HOURS, MAX_TIER
from engine.service import campaigns, reminders

group = app_commands.Group(name="campaign", description="GMs and settings", allowed_contexts=IN_SERVERS_AND_DMS)

_Channel = discord.TextChannel | discord.ForumChannel | discord.VoiceChannel


def _choices(labels: Mapping[Any, str]) -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=label, value=str(value)) for value, label in labels.items()]


@group.command(description="Show this campaign's GMs, channels and settings")
@command
async def show(context: Context) -> None:
    await context.private(campaign_card(await context.run(campaigns.summary)))


@group.command(description="Change this campaign's settings (GM)")
@app_commands.describe(
    tier="The threat level of new scenes",
    answers="Who answers a claim",
    spent_points="What becomes of a Chronicle Point that a player spends",
    defence="Who defends in a battle",
    odds="Whether cards show the chances of claims, obstacles and crises",
    autopilot_points="Whether the autopilot may spend the GM's Chronicle Points",
    reminder_hours="Hours without a move before a scene reminds whoever it waits for; 0 for never",
)
@app_commands.choices(answers=_choices(ANSWERING), spent_points=_choices(SPENT_POINTS), defence=_choices(DEFENDING))
@command
async def settings(
    context: Context,
    tier: app_commands.Range[int, 1, MAX_TIER] | None = None,
    answers: str | None = None,
    spent_points: str | None = None,
    defence: str | None = None,
    odds: bool | None = None,
    autopilot_points: bool | None = None,
    reminder_hours: app_commands.Range[int, 0, MAX_REMINDER_HOURS] | None = None,
) -> None:
    given = {
        "tier": tier,
        "answering": answers,
        "spent_points": spent_points,
        "defending": defence,
        "show_odds": odds,
        "autopilot_spends": autopilot_points,
        "reminder_hours": reminder_hours,
    }
    if changes := {name: value for name, value in given.items() if value is not None}:
        summary = await context.run(campaigns.set_house_rules, changes)
        await context.public(campaign_card(summary))
        await context.courier.catch_up(summary.campaign_id)
    else:
        await context.private(campaign_card(await context.run(campaigns.summary)))


@group.command(name="add-gm", description="Make someone a GM of this campaign (GM or Manage Server)")
@app_commands.describe(user="The new GM")
@command
async def add_gm(context: Context, user: discord.User) -> None:
    await context.public(campaign_card(await context.run(campaigns.add_gm, person(user))))


@group.command(name="remove-gm", description="Stop someone being a GM of this campaign (GM or Manage Server)")
@app_commands.describe(user="The GM to remove")
@command
async def remove_gm(context: Context, user: discord.User) -> None:
    await context.public(campaign_card(await context.run(campaigns.remove_gm, person(user))))


@group.command(name="gm-role", description="Make everyone with a role a GM here (GM or Manage Server)")
@app_commands.describe(role="The role. Leave it out to have no GM role")
@command
async def gm_role(context: Context, role: discord.Role | None = None) -> None:
    await context.public(campaign_card(await context.run(campaigns.set_gm_role, role.id if role else None)))


@group.command(description="Share this campaign's characters, points and maps with another channel (GM)")
@app_commands.describe(channel="The channel to attach")
@command
async def attach(context: Context, channel: _Channel) -> None:
    await context.public(campaign_card(await context.run(campaigns.attach, channel.id)))


@group.command(description="Take a channel out of this campaign (GM)")
@app_commands.describe(channel="The channel to detach")
@command
async def detach(context: Context, channel: _Channel) -> None:
    await context.public(campaign_card(await context.run(campaigns.detach, channel.id)))


@group.command(description="Choose whether the bot sends you your dice by DM, in every server")
@app_commands.describe(enabled="With DMs off, you see your dice by pressing My roll")
@command
async def dms(context: Context, enabled: bool) -> None:
    await context.run(campaigns.set_preferences, wants_dms=enabled)
    off = "📭 The bot won't DM you. Press **My roll** on the board to see your dice."
    await context.private(card("📬 Your dice will come by DM." if enabled else off))


@group.command(name="reminders", description="Choose whether scenes remind you when they wait for you, in every server")
@app_commands.describe(enabled="False mutes them")
@command
async def mute(context: Context, enabled: bool) -> None:
    await context.run(campaigns.set_preferences, wants_reminders=enabled)
    on = "🔔 A scene that has waited long for you will remind you."
    await context.private(card(on if enabled else "🔕 No scene will remind you."))


@scene.group.command(description="Choose how long this scene waits before it reminds anyone (GM)")
@app_commands.describe(hours="Hours without a move; 0 for never. Leave it out to follow the campaign's setting")
@command
async def remind(context: Context, hours: app_commands.Range[int, 0, MAX_REMINDER_HOURS] | None = None) -> None:
    await context.public(scene_reminder_card(await context.run(reminders.set_for_scene, hours), own=hours is not None))
