"""The rules of playing at a table, whatever the game."""

from bot.cards.help.topic import Topic
from engine.armournaut.battle.state import UNATTENDED_TURNS
from engine.campaign.house_rules import MAX_REMINDER_HOURS, HouseRules
from engine.campaign.points import STARTING_POINTS

ANY_SCENE = (
    Topic(
        "Solo games",
        "Anyone can practise against the autopilot with `/pursuit start autopilot:True` or `/battle start "
        f"autopilot:True`. Each side has {STARTING_POINTS} Chronicle Points of the game's own, your obstacles and "
        "crises need no approval, and nothing in the campaign changes.",
        ("Solo", "Practice"),
    ),
    Topic(
        "Autopilot",
        "In a pursuit or a battle, `/scene autopilot` has the bot play your seat or your NPCs, and `enabled:False` "
        "takes them back. It sees only that seat's dice, and never spends a player's points. Left to play both sides "
        f"of a battle with no turn limit, it stops after turn {UNATTENDED_TURNS}.",
    ),
    Topic(
        "Undo",
        "`/scene undo` shows a GM the last step, and a button takes it back, with its points and damage. It goes back "
        "to before the roll if claims have been shown, so that nobody chooses again knowing a secret. The table is "
        "told, and the log keeps it.",
    ),
    Topic(
        "DMs",
        "Your secret dice and cards come by DM once you have used the bot in the campaign. **My roll** or **My hand** "
        "on the board shows the same card privately, so closed DMs hold nothing up. `/campaign dms` switches them off.",
        ("Direct messages", "Secrets", "My roll", "My hand"),
    ),
    Topic(
        "Skipping",
        "`/scene skip` goes on without one player who is awaited, and everyone else keeps their turn. The skipped "
        "player's action is passed, an exchange that they are in is voided, and a teammate defends or rolls instead.",
        ("Skip", "Absent players"),
    ),
    Topic(
        "Substitutes",
        "`/scene give-seat` has someone else play an absent player's character, with their own Chronicle Points. "
        "Secret dice and cards are never passed on: they are thrown or dealt again. An opponent can't take the seat.",
        ("Give a seat",),
    ),
    Topic(
        "Joining and leaving",
        "**Ask to join** on the board asks a GM for a seat, and `/scene leave` gives yours up. A GM adds and removes "
        "people with **GM tools**. Nobody else loses a turn by it, and someone who comes back doesn't get another.",
        ("Join", "Leave", "Latecomers"),
    ),
    Topic(
        "GM tools",
        "A GM has the last word. This private panel corrects numbers, adds, removes and skips people, and ends the "
        "scene. The board announces each change.",
        ("Corrections", "Dealer", "Storyteller"),
    ),
    Topic(
        "Reminders",
        f"After {HouseRules().reminder_hours} hours with no move, whoever is awaited is told once. `/scene remind` "
        f"sets that wait, up to {MAX_REMINDER_HOURS} hours, and `/campaign reminders` mutes yours. No button expires.",
        ("Play-by-post",),
    ),
    Topic(
        "Deadline",
        "If a GM sets `deadline_hours` in `/campaign settings`, the autopilot moves for whoever a scene has waited "
        "that long for. It spends nothing of theirs, never judges for a GM, and gives the seat straight back.",
    ),
    Topic(
        "Prepared scenes",
        "A GM gives any start command a name in `prepare` to set a scene up privately, ahead. `/prepared start` plays "
        "it, `/prepared show` changes it, and `/prepared save` keeps the set-up of the scene in this channel.",
        ("Prepare",),
    ),
    Topic(
        "Pausing",
        "`/scene pause` sets a scene aside, secrets and all, so that another can run in its channel, and "
        "`/scene resume` brings it back. Meanwhile it has no reminders and no deadline.",
        ("Pause", "Resume"),
    ),
    Topic(
        "Log",
        "`/scene log` gives all that the table saw, with your own secret rolls and nobody else's. `/campaign history` "
        "lists past scenes.",
        ("History",),
    ),
)
