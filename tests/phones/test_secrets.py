"""A phone is sent the same bytes by two campaigns that differ only in what it may not know."""

import time
from contextlib import ExitStack

import pytest

from app.engine.campaigns.turf_war.orders import give_order
from app.engine.campaigns.turf_war.records import Mission
from app.engine.campaigns.turf_war.supply import legal_streets
from app.engine.service.offers import Go, ScreenId
from app.engine.service.seats import Organiser, Public
from app.phones import streams
from tests.phones.toy import TALLY, WHISPER, toy_long_page, toy_page
