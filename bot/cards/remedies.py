"""The command or the button behind each remedy that a refusal can suggest."""

from engine.refusal import Refusal, Remedy

_ADVICE = {
    Remedy.ADD_GM: "/campaign show lists the GMs. Any of them, or anyone with Manage Server, can use /campaign add-gm.",
    Remedy.ASK_FOR_A_SEAT: "Press Ask to join on the board.",
    Remedy.AWARD_POINTS: "A GM can give points with /chronicle award.",
    Remedy.CREATE_CHARACTER: "Name one, or make one with /character create.",
    Remedy.DELETE_BATTLE_MAP: "Make room with /battle delete-map.",
    Remedy.DELETE_CHARACTER: "Make room with /character delete.",
    Remedy.DELETE_ENCOUNTER_MAP: "Make room with /encounter delete-map.",
    Remedy.DELETE_PREPARED: "Make room with /prepared delete.",
    Remedy.EDIT_CHARACTER: "/character edit changes a character.",
    Remedy.END_SCENE: "/scene end finishes a scene.",
    Remedy.EXPORT_CAMPAIGN: "Attach a file that /campaign export made.",
    Remedy.EXPORT_ROSTER: "/character export gives one to start from.",
    Remedy.FIND_A_GM: "/campaign show says who they are.",
    Remedy.GIVE_SEAT: "/scene give-seat gives the seat back.",
    Remedy.GM_TOOLS: "A GM can do that from GM tools.",
    Remedy.HEAL: "To heal it, use /character edit with Lethal 0.",
    Remedy.JOIN: "Players take a seat by pressing Join.",
    Remedy.LEAVE_SCENE: "/scene leave gives up your own.",
    Remedy.LIST_BATTLE_MAPS: "/battle maps lists them.",
    Remedy.LIST_CAMPAIGNS: "/campaign list shows them.",
    Remedy.LIST_CHARACTERS: "/character list shows them.",
    Remedy.LIST_ENCOUNTER_MAPS: "/encounter maps lists them.",
    Remedy.LIST_PAST_SCENES: "/campaign history lists them.",
    Remedy.LIST_PREPARED: "/prepared show lists them.",
    Remedy.LIST_WAITING_SCENES: "/scene show lists those that wait for you.",
    Remedy.MUTE_REMINDERS: "/campaign reminders mutes your own.",
    Remedy.PLAY_ALONE: "To play alone, use autopilot:True.",
    Remedy.PREPARE_SCENE: "Any start command makes one with `prepare`, as in `/battle start prepare:Ambush`.",
    Remedy.REGAIN_WILLPOWER: "To regain some, use /character edit with Willpower +1.",
    Remedy.RESUME_SCENE: "A GM brings it back with /scene resume.",
    Remedy.SCENE_IN_THE_WAY: "/scene show finds its board, /scene pause sets it aside and /scene end finishes it.",
    Remedy.SET_GM_ROLE: "For more, use /campaign gm-role.",
    Remedy.SHOW_BOARD: "/scene show brings the board back.",
    Remedy.SHOW_HAND: "My hand shows what is left.",
    Remedy.START_SCENE: "A GM starts one with /pursuit start, /battle start, /chase start or /encounter start.",
}


class Advised(Refusal):
    """A refusal of the bot's own. Its advice is markup, so it must hold nothing that a user typed."""

    def __init__(self, reason: str, advice: str) -> None:
        super().__init__(reason)
        self.advice = advice


def advice_for(refusal: Refusal) -> str:
    if isinstance(refusal, Advised):
        return refusal.advice
    return _ADVICE[refusal.remedy] if refusal.remedy else ""


def explained(refusal: Refusal) -> str:
    """The refusal's reason, followed by the way to its remedy."""
    return f"{refusal} {advice_for(refusal)}".rstrip()
