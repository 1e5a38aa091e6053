import pytest

from gpusel.catalog.feeds.rentals import read_rentals
from gpusel.catalog.feeds.values import FeedError

OFFER = {"provider": "acme", "gpu": "h200", "kind": "on-demand", "usd_hr": 3.5}
PLACEHOLDERS = ["1970-01-01T00:00:00Z", "0001-01-01T00:00:00Z", "9999-12-31"]


@pytest.mark.parametrize("placeholder", PLACEHOLDERS)
def test_an_offer_with_a_placeholder_for_its_date_has_that_of_the_feed(placeholder):
    (offer,) = read_rentals({"date": "2026-08-22", "offers": [OFFER | {"fetched_at": placeholder}]}).offers
    assert offer.date == "2026-08-22"


@pytest.mark.parametrize("placeholder", PLACEHOLDERS)
def test_a_feed_with_a_placeholder_for_its_date_is_refused(placeholder):
    with pytest.raises(FeedError, match="it has no date"):
        read_rentals({"date": placeholder, "offers": [OFFER]})
