from bot.cards.armournaut.pursuit.story import ENDINGS
from bot.cards.help.pages import _TOPICS, topic_card, topic_choices
from engine.armournaut.battle.maps import Terrain
from engine.armournaut.battle.state import Victory
from engine.armournaut.skills import TACTICS
from engine.c22.encounter.scales import Scale


def text(topic):
    return topic_card(topic).blocks[0].content


def test_every_tactic_type_scale_and_victory_is_offered_and_explained():
    for word in (*TACTICS, *(each.name for each in TACTICS.values()), *Terrain, *Scale, *Victory):
        assert next(iter(topic_choices(word.lower()))) == word
        assert word in text(word.upper())
    for skill, tactic in TACTICS.items():
        assert all(each in text(skill) for each in (tactic.name, *tactic.opposed_by))


def test_the_rules_of_the_table_are_topics_too():
    assert all(ending in text("surrender") for ending in ENDINGS.values())
    for word, says in {
        "owed rounds": "a call then scores 1",
        "solo": "2 Chronicle Points",
        "autopilot": "turn 20",
        "undo": "/scene undo",
        "dms": "My roll",
        "skip": "keeps their turn",
    }.items():
        assert says in text(word)


def test_no_word_leads_to_two_topics():
    words = [word.lower() for topics in _TOPICS.values() for each in topics for word in (each.name, *each.also)]
    assert len(words) == len(set(words))


def test_topics_give_the_rules_numbers():
    assert "Sensor Blind Zone (+2)" in text("Stealth")
    assert "Difficulty 3 + Tier" in text("crisis")
    assert "last 3 Health boxes it costs 1, 2 and 3 dice" in text("wounds")
    assert "half as fast +3" in text("chase target")
    assert "+1 die to Gunnery, Detect and Small Arms" in text("high ground")
    assert "1 movement, and up to 3 players" in text("travel")
    assert "red one counts 14" in text("jokers")


async def test_a_topic_is_completed_shown_and_suggested(server):
    kess = server.kess
    assert "Battles" in await kess.complete("help", "topic", "")
    assert "Killbox" in await kess.complete("help", "topic", "killb")
    for typed in (" kill-box ", "Killbox · Battles"):
        shown = (await kess.slash("help", topic=typed)).message
        assert shown.private and "against the attacker's Piloting" in shown.text
    await kess.click("Battles", shown)
    assert "Ways to win" in shown.text
    assert "Did you mean Feigned Retreat?" in (await kess.slash("help", topic="fained retreat")).refusal
    assert "pick from the list" in (await kess.slash("help", topic="zzzz")).refusal
    assert "give-seat" in (await kess.slash("help", topic="commands")).text
