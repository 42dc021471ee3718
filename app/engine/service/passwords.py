"""Each seat's password: three short words that the app makes, and shows to its player alone."""

import hmac
import random
from typing import Annotated, ClassVar

from msgspec import Meta

from app.engine.play import Seed
from app.engine.settings import Settings
from app.engine.state import Record, State
from app.engine.wording import password_letters

ORGANISER = "organiser"
"""The owner of the organiser's password. Any other owner is a warband's id."""

# A password is worked out from this list, so a change to it would change every campaign's.
_WORDS = """
acorn amber anvil apple apron arch arrow ash attic axe badge baker barge barn basin bat beam bean
bear bell belt bench berry birch bird black blade bloom blue boat bolt bone book boot bow bowl
brass bread brick brook broom brown brush cabin cake camp cape card cart cat cave chain chalk
charm chest cider clay cliff cloak clock cloud club coal coat cog coin comet cook cord cork corn
cove crab crane creek crow crown crust cup dart dawn deer den desk dice dish dock dog dome door
dove drum duck dusk dust eagle earth edge eel egg elm ember fang farm fawn feast fence fern ferry
field fig fire fish flag flame flask flint flute foam fog ford forge fork fort fox frog frost gate
gem ghost giant glass glove goat gold goose grain grape grass green grove gull hall harp hat hawk
hay hedge helm hen herb hill hive honey hood hoof hook horn horse hound house hut ice imp ink inn
iron ivy jade jam jar jaw jug keep keg key king kite knife lake lamb lamp lance lane lark latch
leaf ledge lemon lid lily lime lion loaf lock loft log loom lute mace map maple marsh mask mast
maze milk mill mint mist moat mole monk moon moss moth mouse mud mug mule nail nest net newt north
nut oak oat olive onion otter oven owl ox page park path peach pearl peg pen pie pig pike pine pipe
plank plum pond pony pool porch pot pump purse queen quill raft rag rake ram rat raven reef rice
ridge ring river robe robin rock roof rook room rope rose ruby rug rune rust sack salt sand scarf
seal shard shed sheep shell ship shoe shop silk sky sled smith smoke snail snake snow soap sock
song soup south spade spark spear spice spire spoon stag star stone stool storm stove straw swan
sword table tent thorn tiger tile tin toad toast tomb tooth torch tower town track trap tree troll
trout trunk tulip tusk twig urn vault vine wagon wall wand wasp wax web west wheat wheel whip wind
wing wolf wool worm wren yard yarn
""".split()  # noqa: SIM905


class SeatRules(Settings, frozen=True, kw_only=True, tag="seat-rules"):
    title: ClassVar[str] = "Seats"

    locked: Annotated[
        bool,
        Meta(
            title="Lock the seats",
            description="Covers and the organiser's powers ask for a password.",
        ),
    ] = False


class Password(Record, frozen=True, kw_only=True, tag="password"):
    """What is known about one, under its owner. The words themselves are never stored."""

    replaced: int = 0
    shown: bool = False

    lasting: ClassVar[bool] = True


def password_record(state: State, owner: str) -> Password:
    return state.find(Password, owner) or Password(id=owner)


def password_of(state: State, owner: str) -> str:
    replaced = password_record(state, owner).replaced
    chance = random.Random(f"{state.one(Seed).secret}/password/{owner}/{replaced}")
    return " ".join(_WORDS[int(chance.random() * len(_WORDS))] for _ in range(3))


def is_password(state: State, owner: str, typed: str) -> bool:
    return hmac.compare_digest(*map(password_letters, (typed, password_of(state, owner))))
