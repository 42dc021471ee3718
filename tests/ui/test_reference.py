"""The rules reference, in the window."""

from app.engine.service.reference.pages import rule_page


def test_one_key_opens_a_search_that_forgives_spelling_even_with_no_campaign(laptop):
    laptop.start()
    laptop.press("F2")
    laptop.type("halbard")
    assert laptop.sheet.list.currentItem().text() == "Halberd"
    assert "Halberd" in laptop.words() and "counts all of this rule" in laptop.words()
    laptop.type("injur", into="Search the rules")
    first = laptop.words()
    laptop.press("Down")
    assert laptop.sheet.list.currentRow() == 1 and laptop.words() != first
    laptop.type("zzzzqq", into="Search the rules")
    assert "Nothing found" in laptop.words()


def test_a_rules_entry_opens_over_a_sheet_and_leads_to_the_search(laptop):
    laptop.begin()
    laptop.desk.open(rule_page("skill", "dodge"))
    assert "Dodge" in laptop.words()
    laptop.click("Search the rules")
    assert laptop.sheet.search.hasFocus()
    laptop.desk.open(rule_page("no such kind", "x"))
    assert "no entry for this" in laptop.words()
