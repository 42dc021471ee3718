def test_a_player_reads_back_a_turn_and_a_dead_mans_career_by_touch(hosted, phones):
    game = hosted("turf-war")
    phone = phones.join(game, game.seat("Undead")).tap("Chronicle").sees("Skaven attacked")
    phone.tap("‹ Turn 1").sees("Reiklanders completed Assassination")
    assert "Undead drew" not in phone.words and "took 6 gc" not in phone.words
    phone.tap("2 explorations, 4 takings").sees("Undead took 6 gc")
    assert phone.flaws() == []
    phone.tap("Roll of honour").sees("4 warriors never left the city.")
    phone.tap("Skab the Unlucky").sees("Fell to Black Marta.")
    assert phone.flaws() == []
