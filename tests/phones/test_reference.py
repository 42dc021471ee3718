def test_a_player_looks_a_rule_up_by_touch(hosted, phones):
    game = hosted("turf-war")
    phone = phones.join(game, game.seat("Undead")).tap("Look up a rule")
    phone.type("Search the rules", "halbard").sees("found.")
    assert phone.flaws() == []
    phone.tap("Halberd").sees("counts all of this rule")
    assert phone.flaws() == []
