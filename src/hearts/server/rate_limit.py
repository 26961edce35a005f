"""Token buckets and connection counters."""

from collections import Counter, OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from ipaddress import IPv6Address, IPv6Network, ip_address

from hearts.server.clock import Clock
from hearts.server.config import Limits, Rate
from hearts.server.errors import RateLimitError

MAX_BUCKET_COUNT = 50_000
IPV6_SUBSCRIBER_PREFIX_LENGTH = 64


class TokenBucket:
    """Allows `rate.burst` tokens at once, and `rate.per_second` on average."""

    __slots__ = ("_clock", "_rate", "_refill_time", "_tokens")

    def __init__(self, rate: Rate, clock: Clock) -> None:
        self._rate = rate
        self._clock = clock
        self._tokens = rate.burst
        self._refill_time = clock.get_monotonic_time()

    def try_consume(self, amount: float = 1) -> bool:
        """Take `amount` tokens if the bucket has them, and return whether it had."""
        now = self._clock.get_monotonic_time()
        refill = (now - self._refill_time) * self._rate.per_second
        self._tokens = min(self._rate.burst, self._tokens + refill)
        self._refill_time = now
        if self._tokens < amount:
            return False
        self._tokens -= amount
        return True

    def reserve_tokens(self, amount: float = 1) -> float:
        """Take `amount` tokens even if that leaves a deficit. Return the seconds to repay it."""
        if self.try_consume(amount):
            return 0
        self._tokens -= amount
        return -self._tokens / self._rate.per_second

    def refund_token(self) -> None:
        """Undo the consumption of one token."""
        self._tokens += 1


class KeyedRateLimiter:
    """A bucket for each address or player. The least recently used are dropped first."""

    def __init__(
        self, rate: Rate, clock: Clock, message: str = "Too many requests. Wait a moment."
    ) -> None:
        self._rate = rate
        self._clock = clock
        self._message = message
        self._buckets: OrderedDict[str, TokenBucket] = OrderedDict()

    def get_bucket(self, key: str) -> TokenBucket:
        """Return the bucket of `key`, which starts full."""
        bucket = self._buckets.setdefault(key, TokenBucket(self._rate, self._clock))
        self._buckets.move_to_end(key)
        if len(self._buckets) > MAX_BUCKET_COUNT:
            self._buckets.popitem(last=False)
        return bucket

    def consume_token(self, key: str, amount: float = 1) -> None:
        """Take `amount` tokens from the bucket of `key`, or raise `RateLimitError`."""
        if not self.get_bucket(key).try_consume(amount):
            raise RateLimitError(self._message)


class GuessLimiter:
    """Limits wrong guesses of a secret code, for each address and in total."""

    def __init__(self, limits: Limits, clock: Clock, message: str) -> None:
        self._message = message
        self._address_limiter = KeyedRateLimiter(limits.wrong_codes, clock, message)
        self._global_bucket = TokenBucket(limits.all_wrong_codes, clock)

    @contextmanager
    def count_guess(self, address: str) -> Iterator[None]:
        """Count a wrong guess if the block raises. Raises `RateLimitError` past the limit."""
        # Consuming first and refunding afterwards also limits concurrent guesses.
        self._address_limiter.consume_token(address)
        if not self._global_bucket.try_consume():
            raise RateLimitError(self._message)
        yield
        self._address_limiter.get_bucket(address).refund_token()
        self._global_bucket.refund_token()


class RateLimiters:
    """The limiters that routes and sockets share."""

    def __init__(self, limits: Limits, clock: Clock) -> None:
        def create_limiter(rate: Rate, message: str) -> KeyedRateLimiter:
            return KeyedRateLimiter(rate, clock, message)

        self.broadcasts = KeyedRateLimiter(limits.broadcasts, clock)
        self.sheet_deals = KeyedRateLimiter(limits.sheet_deals, clock)
        self.chat = create_limiter(limits.chat, "You are chatting too fast. Wait a moment.")
        self.hints = create_limiter(limits.hints, "That is a lot of hints. Wait a moment.")
        self.verdicts = create_limiter(limits.verdicts, "That is a lot of reviews. Wait a minute.")
        self.exports = create_limiter(limits.exports, "That is a lot of exports. Wait a minute.")
        self.deletions = create_limiter(limits.deletions, "Too many deletions. Wait a minute.")
        self.new_groups = create_limiter(
            limits.new_groups, "Too many new clubs and evenings. Wait a few minutes."
        )
        self.new_tables = create_limiter(limits.new_tables, "Too many new tables. Wait a minute.")
        self.new_players = create_limiter(limits.new_players, "Too many new players. Wait a bit.")
        self.join_codes = GuessLimiter(
            limits, clock, "Too many wrong codes. Wait a minute, or ask your host for the link."
        )
        self.sign_in_codes = GuessLimiter(limits, clock, "Too many wrong codes. Wait a minute.")


class ConnectionCounter:
    """Counts open connections, in total and for each address."""

    def __init__(self, max_count: int, max_count_per_address: int) -> None:
        self._free_slot_count = max_count
        self._max_count_per_address = max_count_per_address
        self._counts: Counter[str] = Counter()

    def acquire_slot(self, address: str) -> bool:
        """Return whether a new connection is within the limits. Release its slot in either case."""
        self._free_slot_count -= 1
        self._counts[address] += 1
        return self._free_slot_count >= 0 and self._counts[address] <= self._max_count_per_address

    def release_slot(self, address: str) -> None:
        """Stop counting one connection from `address`."""
        self._free_slot_count += 1
        self._counts[address] -= 1
        if not self._counts[address]:
            del self._counts[address]


def get_rate_limit_key(host: str) -> str:
    """Return the address that `host` is counted as: itself, or for IPv6 its subscriber's prefix."""
    try:
        address = ip_address(host)
    except ValueError:
        return host
    if isinstance(address, IPv6Address):
        prefix = IPv6Network((int(address), IPV6_SUBSCRIBER_PREFIX_LENGTH), strict=False)
        return str(address.ipv4_mapped or prefix)
    return host
