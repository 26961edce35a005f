"""Links two devices through the sign-in routes."""


def merge_players(source, target):
    code = target.post("/api/player/link-code").json()["code"]
    response = source.post("/api/sign-in", code=code)
    assert response.status_code == 200, response.text
