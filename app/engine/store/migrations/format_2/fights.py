"""One record for every mode's fights, the battle behind each death, and each turn's whole map."""

from collections.abc import Iterator

from app.engine.store.migrations.old_step import Json, OldStep

HANDLES = ("record turf-fight", "record fog-fight")

_UNPLAYED = {"awarded": "awarded", "rolled-off": "rolled off"}
_HOUSE_RULES = ("two_weapons", "simultaneous_combat", "cover", "falling_at_edges", "voluntary_rout")


def rewrite(step: OldStep) -> None:
    for (tag, id_), record in list(step.changes.items()):
        if tag == "turf-fight":
            del step.changes[tag, id_]
            step.changes["fight", id_] = record and _street_fight(step, record)
        elif tag == "fog-fight":
            del step.changes[tag, id_]
            step.changes["fight", id_] = record and _fog_fight(step, record)
            step.changes["fog-encounter", id_] = record and _encounter(record)
        elif record is None:
            continue
        elif tag == "departed":
            step.changes[tag, id_] = record | {"battle": _battle_behind(step, record)}
        elif tag == "turn-end":
            _keep_the_map(step, id_)
        elif tag == "battle-result":
            step.changes[tag, id_] = record | _kind_of_result(record)
        elif tag == "campaign" and _lacks_house_rules(step):
            rules = {"_": "house-rules", "id": "", **dict.fromkeys(_HOUSE_RULES, True)}
            step.changes["house-rules", ""] = rules


def _every(step: OldStep, tag: str) -> Iterator[Json]:
    """Oldest first."""
    ids = sorted((id_ for kind, id_ in step.old if kind == tag), key=lambda id_: (len(id_), id_))
    return (step.old[tag, id_] for id_ in ids)


def _mode(step: OldStep) -> str:
    return str(step.old.get(("campaign", ""), {}).get("mode", ""))


def _lacks_house_rules(step: OldStep) -> bool:
    return _mode(step) == "turf_war" and ("house-rules", "") not in step.old


def _kind_of_result(result: Json) -> Json:
    fielded = any(side.get("fielded") for side in result["sides"])
    unplayed = result.get("truce", False) and not (fielded or result.get("rounds"))
    return {"friendly": not result["setup"].get("fight"), "unplayed": unplayed}


def _settled_by(result: Json) -> Json:
    how = "tracked" if result.get("rounds") else "truce" if result.get("truce") else "reported"
    return {"settled": how, "result": result["id"]}


def _street_fight(step: OldStep, old: Json) -> Json:
    kept = ("id", "turn", "scenario", "carried", "victor")
    fight: Json = {key: old[key] for key in kept if key in old}
    fight = {"_": "fight", **fight, "place": old["street"], "sides": old["warbands"]}
    fight["defender"] = old.get("holder", "")
    if outcome := old.get("outcome"):
        fight["settled"] = _UNPLAYED.get(outcome, "by hand")
        for result in _every(step, "battle-result"):
            if result["setup"].get("fight") == old["id"]:
                fight |= _settled_by(result)
    return fight


def _fog_fight(step: OldStep, old: Json) -> Json:
    kept = ("id", "place", "sides", "defender", "scenario", "victor")
    turn = step.old.get(("calendar", ""), {}).get("turn", 1)
    fight = {"_": "fight", "turn": turn, **{key: old[key] for key in kept if key in old}}
    result = step.old.get(("battle-result", old.get("result", "")))
    return fight | _settled_by(result) if result else fight


def _encounter(old: Json) -> Json:
    kept = ("id", "cause", "stage", "outfitted")
    return {"_": "fog-encounter", **{key: old[key] for key in kept if key in old}}


def _battle_behind(step: OldStep, departed: Json) -> str:
    """Format 1 named the battle only in the cause of death."""
    fought = [
        result["id"]
        for result in _every(step, "battle-result")
        if departed["warband"] in result["setup"]["sides"]
        and departed["reason"].endswith(f" after “{result['setup']['title']}”")
    ]
    return fought[-1] if fought else ""


def _keep_the_map(step: OldStep, id_: str) -> None:
    maps = {
        "turf_war": ("turf-past-map", {"tunnels": "turf-tunnel", "flags": "turf-flag"}),
        "fog_of_war": ("fog-past-map", {"routes": "fog-route", "ships": "fog-ship"}),
    }
    if _mode(step) in maps:
        tag, parts = maps[_mode(step)]
        kept = {field: list(_every(step, kind)) for field, kind in parts.items()}
        step.changes[tag, id_] = {"_": tag, "id": id_, **kept}
