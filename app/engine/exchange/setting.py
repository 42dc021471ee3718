"""Beginning a campaign in a setting."""

from app.engine.battle.handover import BattleResult
from app.engine.battle.records import Battle
from app.engine.battle.scenarios.catalogue import SCENARIOS, scenario_file
from app.engine.content.packs import installed
from app.engine.content.setting import ChosenSetting, cover_of, setting_folders, shelf_for
from app.engine.errors import Refusal
from app.engine.events import Happened
from app.engine.exchange.packs import rule_file_named
from app.engine.play import Play


def apply_setting(play: Play, setting_id: str) -> None:
    """Give a new campaign its own copy of everything that the setting changes."""
    folder = setting_folders().get(setting_id)
    if folder is None:
        raise Refusal(f"There is no setting called “{setting_id}”.")
    fought = (*play.all(Battle), *play.all(BattleResult))
    if fought or play.one(ChosenSetting).setting:
        raise Refusal("A setting is chosen once, before a campaign's first battle.")
    cover = cover_of(folder)
    if cover.fault:
        raise Refusal(cover.fault)
    play.put(ChosenSetting(setting=cover.id, name=cover.name))
    shelf = shelf_for(play)
    targets = sorted({file.target for file in shelf.files if folder in file.path.parents})
    built = [(file, file.on(shelf)) for file in filter(None, map(rule_file_named, targets))]
    for path, fault in shelf.faults.items():
        if folder in path.parents:
            raise Refusal(f"{path}: {fault}")
    for file, data in built:
        file.replace(play, data)
    for scenario in SCENARIOS.scenarios_on(shelf) if SCENARIOS.name in targets else ():
        if scenario != (own := scenario_file(scenario.id)).on(installed()):
            own.replace(play, scenario)
    play.report(Happened(text=f"The campaign's setting is {cover.name}."))
