"""HTTP bodies of the routes for profiles, devices and signing in.

PUT    /api/player                  ProfileUpdate -> Profile
GET    /api/player/devices          -> DeviceList
DELETE /api/player/devices/{id}     -> 204
POST   /api/player/link-code        -> LinkCode. Replaces the previous link code
POST   /api/player/recovery-code    -> RecoveryCode. Replaces the previous recovery code
POST   /api/sign-in/preview         SignInRequest -> SignInPreview. Changes nothing
POST   /api/sign-in                 SignInRequest -> Profile

A sign-in link is /sign-in#CODE. Its page shows the preview, and signs in only once confirmed.
"""

from typing import Annotated, Any

from msgspec import UNSET, Meta, Struct, UnsetType

from hearts.server.protocol.base import RequestBody

MAX_PREFERENCES_BYTES = 4096

PortraitId = Annotated[str, Meta(pattern="^[A-Za-z0-9_-]+$", max_length=32)]


class Profile(Struct):
    """What follows a player to each device. The page defines `portrait` and `preferences`."""

    name: str | None
    portrait: str | None
    preferences: dict[str, Any]


class ProfileUpdate(RequestBody):
    """An omitted field keeps its value. `preferences` is replaced as a whole."""

    name: str | UnsetType = UNSET
    portrait: PortraitId | UnsetType | None = UNSET
    preferences: dict[str, Any] | UnsetType = UNSET


class Device(Struct):
    """A browser that is signed in as the player."""

    id: str
    label: str  # such as "Safari on iPhone"
    last_seen: float  # Unix time, accurate to an hour
    is_current: bool


class DeviceList(Struct):
    """The player's ways to sign in."""

    devices: list[Device]  # most recently seen first
    has_recovery_code: bool


class LinkCode(Struct, kw_only=True):
    """Signs one other device in, once."""

    code: str  # such as "K7QM-3XWD"
    link: str
    qr_code: str  # `link` as an image, in a data URI
    expires_in_seconds: int
    advice: str | None  # as in `Invitation`


class RecoveryCode(Struct):
    """Signs any device in, until it is replaced. The server cannot show it again."""

    code: str


class SignInRequest(RequestBody):
    """`code` is a link code, a recovery code or a sign-in link, as typed or pasted."""

    code: Annotated[str, Meta(max_length=2000)]


class SignInPreview(Struct, kw_only=True):
    """The player whom a code signs in."""

    name: str | None
    portrait: str | None
    game_count: int
    is_current_player: bool  # signing in would change nothing
    merged_game_count: int  # this device's games, which signing in adds to that player's
