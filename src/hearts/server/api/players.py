"""Routes for profiles, devices and signing in. protocol/players.py lists them."""

import msgspec
from msgspec.structs import asdict
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from hearts.server import codes
from hearts.server.api.http_helpers import (
    build_json_response,
    build_qr_code,
    build_shared_link,
    get_player_id,
    get_services,
    parse_body,
)
from hearts.server.errors import ApiError, NotFoundError, RateLimitError
from hearts.server.models import DeviceId, PlayerId
from hearts.server.protocol.players import (
    MAX_PREFERENCES_BYTES,
    Device,
    DeviceList,
    LinkCode,
    Profile,
    ProfileUpdate,
    RecoveryCode,
    SignInPreview,
    SignInRequest,
)
from hearts.server.validation import sanitize_name

MAX_PREFERENCES_BRACKET_COUNT = 100  # which bounds their nesting


async def load_profile(request: Request, player_id: PlayerId) -> Profile:
    """Return the profile of `player_id`."""
    return Profile(*await get_services(request).players.get_profile(player_id))


async def update_profile(request: Request) -> Response:
    """Apply a `ProfileUpdate`, and reply with the new profile."""
    update = await parse_body(request, ProfileUpdate, 2 * MAX_PREFERENCES_BYTES)
    changes = {key: value for key, value in asdict(update).items() if value is not msgspec.UNSET}
    if "name" in changes:
        changes["name"] = sanitize_name(changes["name"])
    preferences = msgspec.json.encode(changes.get("preferences"))
    bracket_count = preferences.count(b"[") + preferences.count(b"{")
    if len(preferences) > MAX_PREFERENCES_BYTES or bracket_count > MAX_PREFERENCES_BRACKET_COUNT:
        raise RateLimitError(
            f"Preferences may have at most {MAX_PREFERENCES_BYTES} bytes, "
            f"and {MAX_PREFERENCES_BRACKET_COUNT} lists and objects."
        )
    await get_services(request).players.update_profile(get_player_id(request), **changes)
    return build_json_response(await load_profile(request, get_player_id(request)))


def _get_public_device_id(device_id: DeviceId) -> str:
    return codes.hash_secret(device_id)


async def list_devices(request: Request) -> Response:
    """Reply with the player's devices."""
    players = get_services(request).players
    player_id = get_player_id(request)
    devices = [
        Device(
            id=_get_public_device_id(row.id),
            label=row.label,
            last_seen=row.last_seen,
            is_current=row.id == request.state.device_id,
        )
        for row in await players.list_devices(player_id)
    ]
    return build_json_response(DeviceList(devices, await players.has_recovery_code(player_id)))


async def unlink_device(request: Request) -> Response:
    """Sign one of the player's devices out, unless that would lock the player out."""
    services = get_services(request)
    player_id = get_player_id(request)
    devices = await services.players.list_devices(player_id)
    device_ids = {_get_public_device_id(row.id): row.id for row in devices}
    if request.path_params["id"] not in device_ids:
        raise NotFoundError("That device is not linked to you.")
    if len(devices) == 1 and not await services.players.has_recovery_code(player_id):
        raise ApiError("This is your only way in. Save a recovery code before you unlink it.")
    await services.player_service.unlink_device(player_id, device_ids[request.path_params["id"]])
    return Response(status_code=204)


async def create_link_code(request: Request) -> Response:
    """Reply with a new link code, its link and its QR code."""
    services = get_services(request)
    code = await services.player_service.create_link_code(get_player_id(request))
    link, advice = build_shared_link(request, codes.format_sign_in_path(code))
    link_code = LinkCode(
        code=codes.format_code(code),
        link=link,
        qr_code=build_qr_code(link).svg_data_uri(light="white", omitsize=True),
        expires_in_seconds=services.limits.link_code_seconds,
        advice=advice,
    )
    return build_json_response(link_code, 201)


async def create_recovery_code(request: Request) -> Response:
    """Reply with a new recovery code."""
    code = await get_services(request).player_service.create_recovery_code(get_player_id(request))
    return build_json_response(RecoveryCode(codes.format_code(code)), 201)


async def _parse_code(request: Request) -> str:
    body = await parse_body(request, SignInRequest)
    return codes.normalize_code(body.code.rpartition("#")[2])


async def preview_sign_in(request: Request) -> Response:
    """Reply with the player whom a code signs in, without using the code."""
    services = get_services(request)
    player_id = get_player_id(request)
    code = await _parse_code(request)
    with services.rate_limiters.sign_in_codes.count_guess(request.state.address):
        owner_id = await services.player_service.get_code_owner(code)
    profile = await services.players.get_profile(owner_id)
    is_current_player = owner_id == player_id
    preview = SignInPreview(
        name=profile.name,
        portrait=profile.portrait,
        game_count=await services.players.count_games(owner_id),
        is_current_player=is_current_player,
        merged_game_count=0 if is_current_player else await services.players.count_games(player_id),
    )
    return build_json_response(preview)


async def sign_in(request: Request) -> Response:
    """Merge the requesting player into the owner of a code, and reply with the owner's profile."""
    services = get_services(request)
    code = await _parse_code(request)
    with services.rate_limiters.sign_in_codes.count_guess(request.state.address):
        owner_id = await services.player_service.sign_in(get_player_id(request), code)
    return build_json_response(await load_profile(request, owner_id))


routes = [
    Route("/api/player", update_profile, methods=["PUT"]),
    Route("/api/player/devices", list_devices),
    Route("/api/player/devices/{id}", unlink_device, methods=["DELETE"]),
    Route("/api/player/link-code", create_link_code, methods=["POST"]),
    Route("/api/player/recovery-code", create_recovery_code, methods=["POST"]),
    Route("/api/sign-in/preview", preview_sign_in, methods=["POST"]),
    Route("/api/sign-in", sign_in, methods=["POST"]),
]
