"""Several players do random things, and an independent ledger checks the server throughout."""

import re
from collections import Counter, defaultdict
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import HealthCheck, Phase, settings
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule
from hypothesis.strategies import booleans, integers, sampled_from

from hearts.server.errors import ApiError, StorageError
from tests.server.in_process import LIMITS, InProcessServer

DEVICE_IDS = ("device-0", "device-1", "device-2", "device-3", "device-4")
PLAYER_ID_PATTERN = re.compile(r'"([0-9a-f]{32})"')
MOVES_PER_DEAL = 14
LONGEST_WAIT_SECONDS = max(LIMITS.grace_seconds, LIMITS.idle_seconds)
DAY_SECONDS = 24 * 3600

devices = sampled_from(DEVICE_IDS)
indexes = integers(0, 11)
seats = integers(0, 3)


class TableMachine(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.directory = TemporaryDirectory()
        self.server = InProcessServer(Path(self.directory.name))
        self.server.on_message = self.observe_message
        self.table_ids = []
        self.name_count = 0
        self.names_by_player = defaultdict(set)
        self.seen_seats = defaultdict(lambda: defaultdict(set))  # by player, then by deal
        self.movers = {}  # the player who moved, by game id, deal number and seat
        self.move_counts = Counter()  # with the same keys
        self.finished_deals = set()

    def teardown(self):
        self.server.close()
        self.directory.cleanup()

    def observe_message(self, client, message):
        if client.table is None or client.deal is None:
            return
        deal_key = (client.table.game, client.deal.number)
        if client.deal.phase == "over":
            self.finished_deals.add(deal_key)
        elif client.deal.hand:
            seen_seats = self.seen_seats[client.client.player_id][deal_key]
            assert not seen_seats or client.seat in seen_seats, "a second hand was sent"
            seen_seats.add(client.seat)

    def choose_client(self, index, condition=lambda client: True):
        clients = [client for client in self.server.clients if client.is_open and condition(client)]
        return clients[index % len(clients)] if clients else None

    def create_name(self, player_id):
        self.name_count += 1
        name = f"Name{self.name_count}x"
        self.names_by_player[player_id].add(name)
        return name

    def try_command(self, client, command_type, **fields):
        """Return whether the command was accepted."""
        if client is None:
            return False
        try:
            client.send(command_type, **fields)
        except StorageError:
            raise
        except ApiError:
            return False
        return True

    def make_move(self, client):
        key = (client.table.game, client.deal.number, client.seat)
        assert self.movers.setdefault(key, client.client.player_id) == client.client.player_id
        self.move_counts[key] += 1
        client.make_move()

    def reassign_moves(self, source_id, target_id, condition=lambda key: True):
        for key, player_id in list(self.movers.items()):
            if player_id == source_id and condition(key):
                self.movers[key] = target_id

    @initialize(player_count=integers(1, 3), start=booleans(), has_timer=booleans())
    def begin_with_friends(self, player_count, start, has_timer):
        self.create_table(DEVICE_IDS[0], friends=True, has_timer=has_timer)
        for device_id in DEVICE_IDS[1:player_count]:
            self.join_table(device_id, 0, sits=True)
        if start:
            self.server.clients[0].send("start")

    @rule(device_id=devices, friends=booleans(), has_timer=booleans())
    def create_table(self, device_id, friends, has_timer):
        if len(self.table_ids) >= 3:
            return
        table_id = self.server.create_table(
            device_id,
            friends=friends,
            name=self.create_name(self.server.get_player_id(device_id)),
            rules={"options": {"deals": 2, "passing": ["left"]}},
            settings={"turn_seconds": 30 if has_timer else None},
        )
        self.table_ids.append(table_id)
        client = self.server.connect(device_id, table_id)
        if not friends:
            client.deal_solo_game()

    @rule(device_id=devices, index=indexes, sits=booleans())
    def join_table(self, device_id, index, sits):
        with suppress(ApiError):
            client = self.server.connect(device_id, self.table_ids[index % len(self.table_ids)])
            if sits:
                self.try_command(client, "sit", name=self.create_name(client.client.player_id))

    @rule(index=indexes)
    def disconnect(self, index):
        if client := self.choose_client(index):
            client.disconnect()

    @rule(index=indexes, command_type=sampled_from(["leave", "start", "ready", "to_lobby"]))
    def send_simple_command(self, index, command_type):
        self.try_command(self.choose_client(index), command_type)

    @rule(index=indexes, command_type=sampled_from(["remove", "stand_in"]), seat=seats)
    def send_seat_command(self, index, command_type, seat):
        self.try_command(self.choose_client(index), command_type, seat=seat)

    @rule(index=indexes)
    def readmit(self, index):
        if client := self.choose_client(index, lambda client: client.table.removed):
            client.send("readmit", player=client.table.removed[0].player)

    @rule(index=indexes)
    def send_chat_line(self, index):
        self.try_command(self.choose_client(index), "chat", text="Hello")

    @rule(index=indexes, move_count=integers(1, 40))
    def play(self, index, move_count):
        for _ in range(move_count):
            if client := self.choose_client(index, lambda client: client.is_to_move):
                self.make_move(client)

    @rule(seconds=sampled_from([1, 31, LONGEST_WAIT_SECONDS]))
    def wait(self, seconds):
        self.server.advance_clock(seconds)

    @rule(index=indexes, device_id=devices)
    def hand_seat_over(self, index, device_id):
        absent = self.choose_client(
            index, lambda client: client.seat not in (None, client.table.host)
        )
        if absent is None:
            return
        absent.disconnect()
        self.server.advance_clock(LIMITS.grace_seconds)
        with suppress(ApiError):
            claimant = self.server.connect(device_id, absent.table_id)
            if not self.try_command(claimant, "claim_seat", seat=absent.seat):
                return
            host = self.choose_client(
                0,
                lambda other: other.table_id == absent.table_id and other.seat == other.table.host,
            )
            fields = {"player": claimant.table.player, "seat": absent.seat, "accept": True}
            if self.try_command(host, "answer_claim", **fields):
                old_id = absent.client.player_id
                new_id = claimant.client.player_id
                self.reassign_moves(old_id, new_id, lambda key: key[0] == host.table.game)
                # The seat's name goes with it.
                self.names_by_player[old_id].clear()

    @rule(source_device_id=devices, target_device_id=devices)
    def link_devices(self, source_device_id, target_device_id):
        source_id = self.server.get_player_id(source_device_id)
        target_id = self.server.get_player_id(target_device_id)
        if source_id == target_id:
            return
        self.server.merge_devices(source_device_id, target_device_id)
        assert self.server.get_player_id(source_device_id) == target_id
        self.reassign_moves(source_id, target_id)
        for deal_key, seen_seats in self.seen_seats.pop(source_id, {}).items():
            self.seen_seats[target_id][deal_key] |= seen_seats
        self.names_by_player[target_id] |= self.names_by_player.pop(source_id, set())

    @rule(device_id=devices)
    def delete_history(self, device_id):
        player_id = self.server.get_player_id(device_id)
        self.server.erase_player(device_id)
        open_games = self.server.query(
            """SELECT game FROM table_players JOIN tables ON id = table_id
            WHERE player = ? AND seat IS NOT NULL AND phase IN ('playing', 'between')""",
            player_id,
        )
        self.reassign_moves(player_id, None, lambda key: (key[0],) not in open_games)
        if not open_games:
            data = self.server.read_files()
            for trace in (player_id, device_id, *self.names_by_player.pop(player_id, ())):
                assert trace.encode() not in data

    @rule(days=sampled_from([0, 100]))
    def restart(self, days):
        self.server.restart()
        self.server.advance_clock(days * DAY_SECONDS)
        self.server.run(self.server.services.purge_expired_data())

    @rule(index=indexes)
    def play_alone(self, index):
        """One present player finishes a deal, though nobody else does anything."""
        client = self.choose_client(index, lambda client: client.seat is not None)
        if client is None:
            return
        last_finished_id = client.deal.id if client.table.reveal else None
        for _ in range(10 * MOVES_PER_DEAL):
            if client.table.reveal and client.deal.id != last_finished_id:
                return
            self.take_next_step(client)
        raise AssertionError(f"the table is stuck in {client.table}")

    def take_next_step(self, client):
        table = client.table
        other_seats = [seat for seat in range(len(table.seats)) if seat != client.seat]
        stand_in_seats = [seat for seat in other_seats if table.seats[seat].may_stand_in]
        if client.is_to_move:
            self.make_move(client)
        elif table.phase == "lobby" and table.host == client.seat:
            client.send("start")
        elif table.may_take_host:
            client.send("take_host")
        elif table.reveal and not table.seats[client.seat].ready:
            client.send("ready")
        elif stand_in_seats:
            client.send("stand_in", seat=stand_in_seats[0])
        else:
            self.server.advance_clock(LONGEST_WAIT_SECONDS)

    @invariant()
    def check_results_match_who_played(self):
        rows = self.server.query("SELECT player, game, number, seat, share FROM deal_results")
        for player_id, game_id, number, seat, share in rows:
            key = (game_id, number, seat)
            assert self.movers.get(key, player_id) == player_id
            assert round(share * MOVES_PER_DEAL) == self.move_counts[key]
        credited = {(player_id, game_id, number) for player_id, game_id, number, _, _ in rows}
        for (game_id, number, _), player_id in self.movers.items():
            if player_id and (game_id, number) in self.finished_deals:
                assert (player_id, game_id, number) in credited

    @invariant()
    def check_no_row_is_orphaned(self):
        query = self.server.query
        assert query("PRAGMA foreign_key_check") == []
        for statement in (
            "SELECT game FROM deals EXCEPT SELECT id FROM games",
            "SELECT game FROM tables WHERE game IS NOT NULL EXCEPT SELECT id FROM games",
            "SELECT id FROM games EXCEPT SELECT game FROM tables"
            " EXCEPT SELECT game FROM deal_results",
            "SELECT id FROM tables EXCEPT SELECT table_id FROM table_players WHERE seat >= 0",
            "SELECT player, game FROM game_results EXCEPT SELECT player, game FROM deal_results",
            "SELECT id FROM players EXCEPT SELECT player FROM devices",
        ):
            assert query(statement) == [], statement
        documents = query("SELECT room FROM tables UNION ALL SELECT log FROM deals")
        mentioned_ids = {
            found for (text,) in documents for found in PLAYER_ID_PATTERN.findall(text)
        }
        assert mentioned_ids <= {player_id for (player_id,) in query("SELECT id FROM players")}
        assert query("SELECT player, sum(games), sum(won) FROM daily_totals GROUP BY 1") == query(
            "SELECT player, count(*), sum(won) FROM game_results WHERE share >= 0.5 GROUP BY 1"
        )


TestInvariants = TableMachine.TestCase
TestInvariants.settings = settings(
    max_examples=25,
    stateful_step_count=40,
    derandomize=True,
    database=None,
    deadline=None,
    phases=[Phase.generate],
    suppress_health_check=list(HealthCheck),
)
