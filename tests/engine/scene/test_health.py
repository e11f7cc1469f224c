from engine.scene.health import health_in_words, roughly


def test_the_words_change_at_a_half_and_at_a_quarter():
    words = [health_in_words(left, 8) for left in range(9)]
    assert words == ["down", *["barely standing"] * 2, *["badly hurt"] * 2, *["hurt"] * 3, "unhurt"]


def test_rough_health_has_the_same_word_and_tells_nothing_more():
    pairs = [(left, full) for full in range(1, 30) for left in range(full + 1)]
    assert all(health_in_words(*roughly(*each)) == health_in_words(*each) for each in pairs)
    assert len({roughly(*each) for each in pairs}) == len({health_in_words(*each) for each in pairs})
