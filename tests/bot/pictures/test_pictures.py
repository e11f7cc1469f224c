from io import BytesIO

from PIL import Image, ImageChops

from bot.pictures.battlefield import Battlefield
from bot.pictures.lettering import drawable, fit
from engine.armournaut.battle.map_text import parse_map
from engine.armournaut.battle.ready_maps import SIEGE_OF_HARROW_GATE


def draw(segments, **marks):
    battle_map = parse_map("Map", segments)
    return Image.open(BytesIO(Battlefield(battle_map, battle_map.holders, **marks).png()))


def test_holder_type_key_and_attack_each_show():
    plain = draw("A\nB\nC")
    for changed in (
        draw("A, enemy\nB\nC"),
        draw("A, Killbox\nB\nC"),
        draw("A, key\nB\nC"),
        draw("A\nB\nC", attacks=((0, "Kess"),)),
        draw("A\nB\nC", origins=(0,)),
    ):
        assert ImageChops.difference(plain, changed).getbbox()


def test_twelve_segments_make_a_small_file_no_taller_than_it_is_wide():
    png = Battlefield(SIEGE_OF_HARROW_GATE, SIEGE_OF_HARROW_GATE.holders).png()
    width, height = Image.open(BytesIO(png)).size
    assert height <= width
    assert len(png) < 300_000


def test_a_name_the_font_lacks_is_drawn_as_its_number():
    assert drawable("Île-de-Côté 9")
    assert not drawable("城門")
    assert ImageChops.difference(draw("城門\nB\nC"), draw("Segment 1\nB\nC")).getbbox() is None


def test_long_names_stay_inside_their_tile():
    for name in ("W" * 32, "The Very Long Approach Vector II", "i"):
        lines, face = fit(name, 229, range(38, 25, -3), most_lines=2)
        assert len(lines) <= 2
        assert max(map(face.getlength, lines)) <= 229


def test_every_open_attack_is_marked_with_its_attacker():
    one, both = draw("A\nB\nC", attacks=((0, "Kess"),)), draw("A\nB\nC", attacks=((0, "Kess"), (2, "Bram")))
    assert ImageChops.difference(one, both).getbbox()[0] > one.width // 2
    assert ImageChops.difference(one, draw("A\nB\nC", attacks=((0, "Oda"),))).getbbox()


def test_a_word_is_never_broken_across_lines():
    assert fit("Decontamination Bay", 245, range(37, 21, -3), most_lines=2)[0] == ["Decontamination", "Bay"]
    (line,), _ = fit("W" * 32, 245, range(37, 21, -3), most_lines=2)
    assert line.endswith("…")
