"""Sets up clubs and evenings through their routes, and plays at their tables."""

from tests.server.harness import HttpClient

NAMES = ("Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy")


def get_json(response, expected_status=200):
    assert response.status_code == expected_status, response.text
    return response.json() if response.content else None


def get_error_message(response, expected_status):
    return get_json(response, expected_status)["message"]


def create_people(server, count):
    names = [*NAMES, *(f"Player {number}" for number in range(len(NAMES) + 1, count + 1))]
    return [HttpClient(server, name) for name in names[:count]]


def play_table(clients):
    """Finish the deal in play. `clients` are all the people at the table who make moves."""
    first = clients[0].synchronize()

    def find_mover():
        seats_to_move = (*first.deal["waiting"], first.deal["turn"])
        return next((client for client in clients if client.seat in seats_to_move), None)

    def is_deal_scored():
        return len(first.table["sheet"]) > first.deal["number"]

    while True:
        first.wait_until(lambda: is_deal_scored() or find_mover())
        if is_deal_scored():
            break
        find_mover().synchronize().make_move()
        first.synchronize()
    for client in clients:
        client.synchronize()


def begin_next_deal(clients):
    for client in clients:
        client.send("ready")
    for client in clients:
        client.wait_for_event("dealt")


def finish_game(clients):
    play_table(clients)
    while clients[0].table["phase"] != "over":
        begin_next_deal(clients)
        play_table(clients)


class Club:
    """A club of `people`, of whom the first is its organiser."""

    def __init__(self, people, name="Tuesday Hearts"):
        self.organiser = people[0]
        response = self.organiser.post("/api/clubs", name=name, member_name=self.organiser.name)
        self.id = get_json(response, 201)["id"]
        self.path = f"/api/clubs/{self.id}"
        self.invitation_path = f"/api/club-invitations/{self.get()['link'].rpartition('/')[2]}"
        for person in people[1:]:
            get_json(self.join(person))

    def join(self, person):
        return person.post(self.invitation_path, name=person.name)

    def get(self, suffix="", person=None):
        return get_json((person or self.organiser).get(self.path + suffix))

    def send(self, person, command_type, **fields):
        return person.post(self.path, command={"type": command_type, **fields})

    def execute(self, command_type, person=None, **fields):
        get_json(self.send(person or self.organiser, command_type, **fields), 204)

    def get_member_id(self, name, role=None):
        members = self.get()["members"]
        return next(m["id"] for m in members if m["name"] == name and role in (None, m["role"]))

    def get_points(self, query="", person=None):
        rows = self.get(f"/standings{query}", person)["rows"]
        return {row["name"]: row["points"] for row in rows}

    def score_game(self, names, heart_counts=(1, 2, 3, 7), owner=None, **options):
        """Enter a one-deal game in which the last seat takes the Queen. Return its path."""
        owner = owner or self.organiser
        response = owner.post(
            "/api/score-sheets",
            rules={"options": {"deals": 1, **options}},
            players={"names": names, "first_dealer": 0},
            club=self.id,
        )
        sheet_path = f"/api/score-sheets/{get_json(response, 201)['id']}"
        save_sheet_deal(owner, sheet_path, heart_counts)
        return sheet_path


def save_sheet_deal(owner, sheet_path, heart_counts):
    outcome = {
        "taken_cards": [[]] * (len(heart_counts) - 1) + [["QS"]],
        "heart_counts": heart_counts,
        "trickless_seats": [],
        "revoking_seat": None,
    }
    body = {"index": 0, "outcome": outcome}
    get_json(owner.request("PUT", f"{sheet_path}/deals/first", json=body))


class Evening:
    """An evening that `people` have entered. The first of them is its organiser."""

    def __init__(self, people, **settings):
        self.people = list(people)
        self.organiser = people[0]
        defaults = {"title": "Friday", "round_count": 2, "deals_per_round": 1, "turn_seconds": None}
        self.id = get_json(self.organiser.post("/api/evenings", **defaults | settings), 201)["id"]
        self.path = f"/api/evenings/{self.id}"
        for person in people:
            self.execute("enter", person, name=person.name)

    def get(self, suffix="", person=None):
        return get_json((person or self.organiser).get(self.path + suffix))

    def send(self, person, command_type, **fields):
        return person.post(self.path, command={"type": command_type, **fields})

    def execute(self, command_type, person=None, **fields):
        return get_json(self.send(person or self.organiser, command_type, **fields))

    def get_statuses(self):
        return {entrant["name"]: entrant["status"] for entrant in self.get()["entrants"]}

    def start_round(self):
        round_number = self.get()["summary"]["round_number"] + 1
        self.execute("start_round", round_number=round_number)
        return self.connect_tables()

    def connect_tables(self):
        """Return, for each table of the round in play, a client for each of its people."""
        tables = {}
        for person in self.people:
            if seat := self.get(person=person)["seat"]:
                tables.setdefault(seat["table_index"], []).append(person.connect(seat["table"]))
        return [sorted(tables[index], key=lambda client: client.seat) for index in sorted(tables)]

    def play_round(self):
        tables = self.start_round()
        for clients in tables:
            finish_game(clients)
        return tables
