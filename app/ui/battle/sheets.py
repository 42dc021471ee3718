"""The sheets of the battle's pages. They load when the first is opened, after the deck."""

from app.ui.battle.alliances.pacts_sheet import PactsSheet
from app.ui.battle.alliances.table_sheet import AllianceTableSheet
from app.ui.battle.combat.attack_sheet import AttackSheet
from app.ui.battle.combat.tests_sheet import QuickTestSheet
from app.ui.battle.combat.tray_sheet import TraySheet
from app.ui.battle.end_sheet import EndSheet
from app.ui.battle.health_sheet import HealthSheet
from app.ui.battle.model_sheet import EffectSheet, ModelSheet
from app.ui.battle.scenarios.brief_sheet import BriefSheet
from app.ui.battle.table_sheet import TableSheet

__all__ = [
    "AllianceTableSheet",
    "AttackSheet",
    "BriefSheet",
    "EffectSheet",
    "EndSheet",
    "HealthSheet",
    "ModelSheet",
    "PactsSheet",
    "QuickTestSheet",
    "TableSheet",
    "TraySheet",
]
