"""The icons that stand for warriors and gear, and warriors' portraits."""

from functools import lru_cache
from pathlib import Path

from PySide6.QtCore import QBuffer, QRectF, Qt
from PySide6.QtGui import QImageReader, QPainter, QPainterPath, QPixmap

from app.engine.content.flags import Flag
from app.engine.content.items import Item, ItemKind
from app.engine.content.lists import Rank, WarriorType
from app.engine.errors import WyrdtableError
from app.engine.warbands.records import Warrior
from app.ui.kit import brushwork as brush

MOST_PIXELS = 100_000_000
_PORTRAIT_SIDE = 320

FACES = (
    *("visored-helm", "barbute", "brutal-helm", "hood", "cowled", "eyepatch", "pointy-hat"),
    *("swordman", "bowman", "pikeman", "nun-face", "viking-head", "dwarf-face", "woman-elf-face"),
    *("orc-head", "goblin-head", "ogre", "minotaur", "lizardman", "rat", "vampire-dracula"),
    *("shambling-zombie", "wolf-head", "spider-alt"),
)
_FACE_WORDS = {
    "rat": "rat skaven",
    "spider-alt": "spider scorpion",
    "dwarf-face": "dwarf",
    "woman-elf-face": "elf",
    "orc-head": "orc",
    "goblin-head": "goblin squig",
    "ogre": "ogre troll",
    "minotaur": "minotaur beastman ungor centigor",
    "lizardman": "skink saurus kroxigor",
    "vampire-dracula": "vampire",
    "shambling-zombie": "zombie ghoul bearer",
    "wolf-head": "wolf warhound wardog beasthound bear werecreature",
    "nun-face": "sister matriarch augur",
    "viking-head": "jarl marauder berserker",
    "bowman": "marksman bowman poacher shoota outlaw jaeger thunderer crossbowman",
    "swordman": "swordsman duellist",
}
_FACE_BY_WORD = {word: face for face, words in _FACE_WORDS.items() for word in words.split()}
_GEAR_WORDS = {
    "crossed-pistols": "pistol",
    "blunderbuss": "blackpowder",
    "crossbow": "crossbow",
    "bow-arrow": "bow arrows",
    "thrown-daggers": "thrown",
    "sling": "sling bolas",
    "plain-dagger": "dagger gauche katar",
    "battle-axe": "axe choppa",
    "warhammer": "hammer warhammer",
    "flanged-mace": "blunt",
    "barbed-spear": "spear pike lance trident prodder pole",
    "halberd": "halberd",
    "flail": "flail star censer chain",
    "whip": "whip beastlash tails",
    "two-handed-sword": "double",
    "round-shield": "shield buckler",
    "barbute": "helmet",
    "leather-armor": "light",
    "lantern-flame": "lantern torch",
    "rope-coil": "rope net",
    "cape": "cloak clothes",
    "poison-bottle": "poison",
    "potion-ball": "drug water ale wine vodka tears",
    "spell-book": "tome cookbook liber",
    "treasure-map": "map",
    "sitting-dog": "wardog",
    "anvil": "upgrade",
}
_GEAR_KINDS = {
    ItemKind.MELEE: "broadsword",
    ItemKind.MISSILE: "high-shot",
    ItemKind.ARMOUR: "breastplate",
    ItemKind.MISC: "knapsack",
    ItemKind.MOUNT: "horse-head",
    ItemKind.MUTATION: "tentacle-strike",
}


def face_of(who: Warrior | WarriorType, *, leader: bool = False) -> str:
    if isinstance(who, Warrior) and who.icon:
        return who.icon
    kind = who.type_name or who.name if isinstance(who, Warrior) else who.name
    for word in f"{who.race} {kind}".casefold().replace("-", " ").replace("smen", "sman").split():
        if word in _FACE_BY_WORD:
            return _FACE_BY_WORD[word]
    if who.lore:
        return "cowled"
    if Flag.UNLIVING in who.flags:
        return "skull-crossed-bones"
    if leader:
        return "visored-helm"
    if who.rank is Rank.HERO:
        xp = who.xp if isinstance(who, Warrior) else who.starting_xp
        return "barbute" if xp >= 8 else "hood"
    return "pikeman" if who.rank is Rank.HENCHMAN else "eyepatch"


@lru_cache(maxsize=512)
def gear_icon(item: Item) -> str:
    words = {*item.id.split("-"), *item.tags}
    matches = (icon for icon, keys in _GEAR_WORDS.items() if not words.isdisjoint(keys.split()))
    return next(matches, _GEAR_KINDS[item.kind])


def read_portrait(path: Path) -> bytes:
    """A picture file, cut square and small enough to travel in the campaign file."""
    reader = QImageReader(str(path))
    reader.setAutoTransform(True)
    reader.setDecideFormatFromContent(True)
    size = reader.size()
    if size.width() * size.height() > MOST_PIXELS:
        raise WyrdtableError(f"{path.name} is over the limit of 100 megapixels.")
    side = _PORTRAIT_SIDE
    if min(size.width(), size.height()) > side:
        reader.setScaledSize(size.scaled(side, side, Qt.AspectRatioMode.KeepAspectRatioByExpanding))
    image = reader.read()
    if image.isNull():
        raise WyrdtableError(f"{path.name} cannot be read as a picture. Try a PNG or a JPEG.")
    side = min(image.width(), image.height())
    # Faces are mostly in the upper part of a tall photograph.
    image = image.copy((image.width() - side) // 2, (image.height() - side) // 4, side, side)
    buffer = QBuffer()
    QPixmap.fromImage(image).save(buffer, "PNG" if image.hasAlphaChannel() else "JPG", 85)
    return bytes(buffer.data().data())


@lru_cache(maxsize=64)
def _decoded(picture: bytes) -> QPixmap:
    pixmap = QPixmap()
    pixmap.loadFromData(picture)
    return pixmap


def draw_face(painter: QPainter, box: QRectF, colour: str, icon: str, picture: bytes) -> None:
    brush.draw_medallion(painter, box, colour, icon)
    if picture and not (pixmap := _decoded(picture)).isNull():
        inner, round_ = box.adjusted(3, 3, -3, -3), QPainterPath()
        round_.addEllipse(inner)
        painter.save()
        painter.setClipPath(round_)
        painter.drawPixmap(inner, pixmap, QRectF(pixmap.rect()))
        painter.restore()
        painter.strokePath(round_, brush.round_pen(colour, 1.5))
