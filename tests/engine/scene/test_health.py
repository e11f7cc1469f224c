from engine.scene.health import health_in_words


def test_the_words_change_at_a_half_and_at_a_quarter():
    words = [health_in_words(left, 8) for left in range(9)]
    assert words == ["down", *["barely standing"] * 2, *["badly hurt"] * 2, *["hurt"] * 3, "unhurt"]
