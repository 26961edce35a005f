"""Steps that several tests of learning share."""

SECONDS_PER_DAY = 24 * 3600


def open_table(http_client, path, **body):
    response = http_client.post(path, **body)
    assert response.status_code == 201, response.text
    client = http_client.connect(response.json()["id"])
    if not client.deal:
        client.send_entropy()
        client.wait_for_event("dealt")
    return client


def fetch_json(http_client, path):
    response = http_client.get(path)
    assert response.status_code == 200, response.text
    return response.json()


def get_deal_path(client):
    return f"/api/games/{client.table['game']}/deals/0"


def fetch_review(http_client, deal_path, seat=0):
    verdicts = []
    while True:
        review = fetch_json(http_client, f"{deal_path}/seats/{seat}/review?after={len(verdicts)}")
        verdicts += review["verdicts"]
        if review["is_complete"]:
            return review | {"verdicts": verdicts}


def count_rows(server, table_name):
    with server.open_database() as connection:
        return connection.execute(f"SELECT count(*) FROM {table_name}").fetchone()[0]
