from hearts.server.json_schema import build_schema

RELEASED_COMMAND_TAGS = {
    "ping", "entropy", "pass", "play", "finish", "ready", "undo", "hint", "show_aid", "chat", "sit",
    "leave", "stand_in", "start", "set_bot", "swap", "remove", "configure", "invite", "to_lobby",
}  # fmt: skip
RELEASED_MESSAGE_TAGS = {
    "snapshot", "update", "chat_line", "advice", "pong", "problem", "dealt", "passed", "played",
    "deal_over", "undone", "changed",
}  # fmt: skip


def test_the_released_tags_remain():
    properties = [
        definition.get("properties", {}) for definition in build_schema()["$defs"].values()
    ]
    tags = {tag for fields in properties for tag in fields.get("type", {}).get("enum", ())}
    assert tags >= RELEASED_COMMAND_TAGS | RELEASED_MESSAGE_TAGS


def test_only_what_a_sender_may_omit_is_optional():
    definitions = build_schema()["$defs"]
    assert definitions["SitCommand"]["required"] == ["type", "name"]
    assert definitions["UpdateMessage"]["required"] == ["type", "seq", "event", "deal"]
    assert definitions["DealState"]["required"] == list(definitions["DealState"]["properties"])
