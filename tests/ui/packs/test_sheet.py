from app.engine.content.packs import packs_folder
from app.ui.kit import pickers
from app.ui.packs.warning import warn_of_bad_packs
from tests.ui.roster.shopper import open_roster, pick, take


def test_the_app_starts_with_a_bad_pack_and_names_its_file_and_field(laptop):
    (packs_folder() / "reikland.toml").write_text('max_models = "<b>many</b>"')
    screen = open_roster(laptop)
    warn_of_bad_packs(laptop.window)
    assert "reikland.toml is left out. max_models: expected a whole number" in laptop.toast
    laptop.click("Packs…")
    assert "max_models: expected a whole number" in laptop.words()
    assert screen.banner.models.value == "0/15"


def test_a_built_in_list_is_copied_changed_and_taken_into_the_campaign(laptop, monkeypatch):
    opened = []
    monkeypatch.setattr(pickers, "reveal", opened.append)
    screen = open_roster(laptop)
    laptop.menu("Packs")
    pick(laptop, "Built-in file", "warbands/reik")
    laptop.click("Copy it to the folder")
    laptop.click("Open the folder")
    assert "Its rules match what is installed." in laptop.words()
    file = opened[0] / "reikland.toml"
    file.write_text(file.read_text("utf-8").replace("cost = 60", "cost = 70"), "utf-8")
    laptop.click("Read them again")
    laptop.click("Update this campaign")
    laptop.click("Close")
    take(laptop, "Mercenary Captain")
    assert screen.banner.gold.value == "430"
