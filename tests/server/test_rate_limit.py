import pytest

from hearts.server.config import Limits, Rate
from hearts.server.errors import NotFoundError, RateLimitError
from hearts.server.rate_limit import GuessLimiter, TokenBucket
from tests.server.fake_clock import FakeClock


def test_a_bucket_refills_up_to_its_burst_and_reports_a_deficit_in_seconds():
    clock = FakeClock()
    bucket = TokenBucket(Rate(burst=2, per_second=4), clock)
    assert [bucket.reserve_tokens() for _ in range(4)] == [0, 0, 0.25, 0.5]
    clock.advance(60)
    assert [bucket.try_consume() for _ in range(3)] == [True, True, False]


def test_wrong_guesses_are_limited_across_addresses_and_right_ones_are_free():
    limiter = GuessLimiter(Limits(all_wrong_codes=Rate(2, 1)), FakeClock(), "Too many")
    for address in ("192.0.2.1", "192.0.2.2"):
        with limiter.count_guess(address):
            pass
        with pytest.raises(NotFoundError), limiter.count_guess(address):
            raise NotFoundError
    with pytest.raises(RateLimitError, match="Too many"), limiter.count_guess("192.0.2.3"):
        pass
