"""The weather of a season, rolled as the battle is set up. Its tables are our own."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta

from app.engine.battle.effect import EffectCard, TableEffect
from app.engine.battle.events import Highlight
from app.engine.battle.records import Battle, BattleRecord, Fighter
from app.engine.content.library import RuleFile
from app.engine.content.modifiers import RuleEntry
from app.engine.play import Play
from app.engine.state import State, Value
from app.engine.warbands.rollers import Source


class Weather(RuleEntry, frozen=True, kw_only=True, omit_defaults=True):
    name: str
    up_to: int
    icon: str = "sun"
    line: str = ""
    text: str


_Rows = Annotated[tuple[Weather, ...], Meta(min_length=1)]


class WeatherTables(Value, frozen=True, kw_only=True):
    spring: _Rows
    summer: _Rows
    autumn: _Rows
    winter: _Rows


WEATHER = RuleFile("tables/weather", WeatherTables)


class Sky(BattleRecord, frozen=True, kw_only=True, tag="sky"):
    season: str
    weather: Weather


class SeasonsWeather(TableEffect):
    def __init__(self, season: str) -> None:
        self.id, self._season = f"weather-{season}", season

    def _skies(self, state: State, battle: Battle) -> tuple[Sky, ...]:
        return state.where(Sky, battle=battle.id, season=self._season)

    def set_up(self, play: Play, battle: Battle) -> None:
        rows: _Rows = getattr(WEATHER.use(play), self._season)
        roll = play.roll("D6", f"The {self._season} weather").total
        weather = next((row for row in rows if roll <= row.up_to), rows[-1])
        play.put(Sky(id=play.new_id(), battle=battle.id, season=self._season, weather=weather))
        play.report(Highlight(text=f"{weather.name}. {weather.text}"))

    def switched_off(self, play: Play, battle: Battle) -> None:
        play.delete(*self._skies(play, battle))

    def modifiers(self, state: State, battle: Battle, fighter: Fighter) -> Iterator[Source]:
        for sky in self._skies(state, battle):
            yield Source("weather", sky.weather.name, sky.weather, sky.weather.text)

    def cards(self, state: State, battle: Battle) -> Iterator[EffectCard]:
        for sky in self._skies(state, battle):
            yield EffectCard(
                kind=f"{self._season.title()} weather",
                title=sky.weather.name,
                line=sky.weather.line,
                detail=f"{sky.weather.text} The weather tables are Wyrdtable's own.",
                icon=sky.weather.icon,
                colour="#3E6A7A",
            )


EFFECTS = tuple(SeasonsWeather(season) for season in WeatherTables.__struct_fields__)
