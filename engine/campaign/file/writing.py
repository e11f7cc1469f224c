"""A campaign's contents as a file."""

from engine.armournaut.battle.map_text import map_text as battle_text
from engine.c22.card_text import cards_text
from engine.c22.encounter.maps import map_text as encounter_text
from engine.c22.game import C22_GAME
from engine.campaign.file import layout
from engine.campaign.file.contents import Contents, KeptCharacter, Purse
from engine.campaign.points import GM_PURSE
from engine.campaign.prepared import Prepared
from engine.cofd.game import CHRONICLES
from engine.kinds import GAMES
from engine.records import dump, load


def write(contents: Contents) -> bytes:
    file = layout.CampaignFile(
        format=layout.FORMAT,
        version=layout.VERSION,
        settings=dump(contents.house),
        gm_purse=_purse(contents.purses.get(GM_PURSE)),
        players=[
            layout.PlayerPart(
                id=str(each.id), name=each.name, plays=each.plays, purse=_purse(contents.purses.get(each.id))
            )
            for each in contents.players
        ],
        characters=[*map(_character, contents.characters)],
        battle_maps=[
            layout.BattleMapPart(
                name=each.name, segments=battle_text(each).split("\n"), enemy=each.enemy, foothold=each.foothold
            )
            for each in contents.battle_maps
        ],
        encounter_maps=[
            layout.EncounterMapPart(name=each.name, layout=encounter_text(each.layout).split("\n"))
            for each in contents.encounter_maps
        ],
        prepared_scenes=[*map(_prepared, contents.prepared)],
    )
    return file.model_dump_json(indent=1, exclude_defaults=True).encode() + b"\n"


def _purse(purse: Purse | None) -> layout.PursePart | None:
    if purse is None:
        return None
    entries = [layout.EntryPart(amount=each.amount, reason=each.reason, at=each.at) for each in purse.ledger]
    return layout.PursePart(points=purse.points, ledger=entries)


def _character(character: KeptCharacter) -> layout.CharacterPart:
    sheets = {game: load(GAMES[game].sheet_type, data) for game, data in character.sheets.items()}
    cards = sheets.get(C22_GAME.key) or C22_GAME.sheet_type()
    return layout.CharacterPart(
        name=character.name,
        player=None if character.owner_id is None else str(character.owner_id),
        sheets={game: GAMES[game].text(sheet).split("\n") for game, sheet in sheets.items()},
        discards=cards_text(cards.discards),
        face_cards=cards_text(cards.faces),
        notes=(sheets.get(CHRONICLES.key) or CHRONICLES.sheet_type()).notes,
    )


def _prepared(scene: Prepared) -> layout.PreparedPart:
    set_up = dump(scene.set_up)
    choices = [{name: each for name, each in choice.items() if name != "step"} for choice in set_up.pop("choices")]
    return layout.PreparedPart.model_validate({"name": scene.name, "kind": scene.kind, "choices": choices, **set_up})
