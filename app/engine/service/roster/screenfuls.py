"""A phone is sent a long list a screenful at a time, by its address's argument `skip`."""

from app.engine.service.offers import Address, Offer, Page

ON_A_PHONE = 18


def turns(here: Address[Page], skip: int, count: int) -> tuple[Offer, ...]:
    """To the screenfuls before and after, among `count` rows."""
    before, after = max(skip - ON_A_PHONE, 0), max(skip, 0) + ON_A_PHONE
    back = [Offer("Previous", here.given(skip=before))] if skip > 0 else []
    on = [Offer(f"{count - after} more", here.given(skip=after))] if count > after else []
    return (*back, *on)
