"""Mounts and dogs, which one file lists as warriors and another as gear."""

from dataclasses import replace

from app.engine.content.items import ItemKind
from app.engine.content.lists import Rank
from app.engine.exchange.rosters import words
from app.engine.exchange.rosters.armoury import Armoury
from app.engine.exchange.rosters.draft import Carried, Draft, DraftWarrior


def with_beasts_placed(draft: Draft, armoury: Armoury) -> Draft:
    """A mount is its rider's gear, and a dog is a model of its own."""
    warriors: list[DraftWarrior] = []
    mounts: list[tuple[int, DraftWarrior]] = []
    dogs: list[DraftWarrior] = []
    for warrior in draft.warriors:
        kind = warrior.type_name
        item = armoury.item(kind) if kind and not words.is_listed_type(kind) else None
        if warrior.mount or (item and item.kind is ItemKind.MOUNT):
            mounts.append((len(warriors), warrior))
            continue
        own = [ln for ln in warrior.gear if (i := armoury.item(ln.name)) and "follower" in i.tags]
        dogs += (
            DraftWarrior(type_name=line.name, count=count, cost=line.paid, rank=Rank.HENCHMAN)
            for line in own
            if (count := line.number * warrior.count)
        )
        gear = tuple(line for line in warrior.gear if line not in own)
        warriors.append(replace(warrior, gear=gear) if own else warrior)
    if not warriors:
        return draft
    stash, warnings = list(draft.stash), list(draft.warnings)
    riding: set[int] = set()
    for place, mount in mounts:
        name, left = mount.type_name or mount.name, mount.count
        order = [*range(place - 1, -1, -1), *range(place, len(warriors))]
        order.sort(key=lambda i: warriors[i].count != mount.count)
        for index in (i for i in order if i not in riding and warriors[i].count <= left):
            rider = warriors[index]
            warriors[index], left = _riding(rider, mount), left - rider.count
            riding.add(index)
            warnings.append(
                f"{mount.name or name} is a mount, so it is given to "
                f"{rider.name or rider.type_name} to ride, and is no model of its own."
            )
        if left:
            stash += [Carried(name, left), *mount.gear]
            warnings.append(
                f"{mount.name or name} is a mount with no rider, so it is in the stash."
            )
    return replace(draft, warriors=(*warriors, *dogs), stash=tuple(stash), warnings=tuple(warnings))


def _riding(rider: DraftWarrior, mount: DraftWarrior) -> DraftWarrior:
    about = [mount.name, str(mount.profile or ""), *mount.rules, *mount.skills, *mount.notes]
    rated = rider.rating is not None and mount.rating is not None
    return replace(
        rider,
        gear=(*rider.gear, Carried(mount.type_name or mount.name, paid=mount.price), *mount.gear),
        rating=(rider.rating or 0) + (mount.rating or 0) + (mount.xp or 0)
        if rated
        else rider.rating,
        # His own entry gave the save on foot.
        save=None,
        notes=(*rider.notes, f"Mount: {', '.join(filter(None, about))}"),
    )
