"""The library beside OpenSpiel, in one run: python -m benchmarks.library [peer|scaling|rules]"""

import argparse
import random
import time
import tracemalloc
from collections.abc import Callable, Sequence
from functools import partial
from statistics import median
from typing import Any

import numpy as np
import pyspiel
from open_spiel.python import rl_environment

from benchmarks.timing import measure_seconds
from hearts import Card, Deal, Rules
from hearts.env import BatchEnv, SingleAgentEnv, env
from hearts.game.rules import PRESETS
from hearts.sim import openspiel, random_playouts

ROUND_COUNT = 7
ROUND_SECONDS = 0.25
WORLD_COUNT = 100
POSITION_COUNT = 12
RULES = Rules(breaking="heart")
PEER_GAME = pyspiel.load_game("hearts", openspiel.parameters_of(RULES))

type Workload = Callable[[], int]  # returns the number of units that it completed
type Clock = Callable[[], float]


def measure_rate(workload: Workload, clock: Clock) -> float:
    """Return the units that `workload` completes in a second of `clock`."""
    unit_count = 0
    start_time = clock()
    while (elapsed := clock() - start_time) < ROUND_SECONDS:
        unit_count += workload()
    return unit_count / elapsed


def measure_rates(*workloads: Workload, clock: Clock = time.process_time) -> list[float]:
    """Return each median rate over interleaved rounds, after one run to warm up."""
    for workload in workloads:
        workload()
    rounds = [[measure_rate(workload, clock) for workload in workloads] for _ in range(ROUND_COUNT)]
    return [median(column) for column in zip(*rounds, strict=True)]


def play_deal(create_deal: Callable[..., Any] = Deal.shuffled) -> int:
    deal = create_deal(random.getrandbits(32), random.choice(RULES.passing), RULES)
    for seat in deal.waiting:
        deal.pass_cards(seat, random.sample(deal.hand(seat), 3))
    while deal.phase == "playing":
        deal.play(random.choice(deal.legal_cards()))
    return len(deal.scores) // RULES.players


class EmptyDeal:
    """Has the calls of `play_deal` and no rules, so it measures the loop itself."""

    __slots__ = ("_play_count", "phase", "waiting")
    scores = (0, 0, 0, 0)
    _HAND = tuple(range(13))
    _LEGAL_CARDS = (0, 1, 2)

    def __init__(self, _seed: int, passing: str, _rules: Rules) -> None:
        self.waiting = () if passing == "hold" else (0, 1, 2, 3)
        self.phase = "playing"
        self._play_count = 0

    def hand(self, _seat: int) -> tuple[int, ...]:
        return self._HAND

    def pass_cards(self, _seat: int, _cards: Sequence[int]) -> None:
        pass

    def legal_cards(self) -> tuple[int, ...]:
        return self._LEGAL_CARDS

    def play(self, _card: int) -> None:
        self._play_count += 1
        if self._play_count == 52:
            self.phase = "over"


def finish_peer_state(state: Any) -> Any:
    while not state.is_terminal():
        state.apply_action(random.choice(state.legal_actions()))
    return state.returns()


def play_peer_deal() -> int:
    return len(finish_peer_state(PEER_GAME.new_initial_state())) // RULES.players


def run_playouts(playout_count: int, workers: int = 1, rules: Rules = RULES) -> int:
    """Play out from the start of a deal, in each direction of the pass."""
    deals = (Deal.shuffled(passing=passing, rules=rules) for passing in rules.passing)
    return sum(len(random_playouts(deal, playout_count, workers=workers)) for deal in deals)


def run_peer_playouts(playout_count: int) -> int:
    evaluator = pyspiel.RandomRolloutEvaluator(playout_count, random.getrandbits(31))
    # The evaluator can be reached only through a search, each of whose visits is one call of it.
    search = pyspiel.MCTSBot(PEER_GAME, evaluator, 2.0, 2, 100, False, 0, False)
    visit_count = 0
    for direction in PEER_GAME.new_initial_state().legal_actions():
        state = PEER_GAME.new_initial_state().child(direction)
        while state.is_chance_node():
            state.apply_action(random.choice(state.legal_actions()))
        visit_count += search.mcts_search(state).explore_count
    return playout_count * visit_count


def create_mid_play_states() -> list[Any]:
    """Return OpenSpiel states from tricks 4 to 10, in which the player has a choice."""
    rng = random.Random(0)
    states: list[Any] = []
    while len(states) < POSITION_COUNT:
        state = PEER_GAME.new_initial_state()
        while not state.is_terminal():
            state.apply_action(rng.choice(state.legal_actions()))
        history = state.history()[: -rng.randint(13, 40)]
        state = PEER_GAME.new_initial_state()
        for action in history:
            state.apply_action(action)
        if len(state.legal_actions()) > 1:
            states.append(state)
    return states


def sample_deals(deals: Sequence[Deal], count: int) -> int:
    return sum(len(deal.view(deal.turn).sample_deals(count)) for deal in deals)


def sample_peer_states(states: Sequence[Any], count: int) -> int:
    sampler = pyspiel.UniformProbabilitySampler(0.0, 1.0)
    total = 0
    for state in states:
        player = state.current_player()
        total += len([state.resample_from_infostate(player, sampler) for _ in range(count)])
    return total


def choose_card(deal: Deal) -> Card:
    view = deal.view(deal.turn)
    seed = random.getrandbits(32)
    return min(
        view.legal_cards(),
        key=lambda card: random_playouts(view, WORLD_COUNT, seed, move=card)[:, view.seat].sum(),
    )


def choose_peer_action(state: Any) -> int:
    sampler = pyspiel.UniformProbabilitySampler(0.0, 1.0)
    player = state.current_player()
    worlds = [state.resample_from_infostate(player, sampler) for _ in range(WORLD_COUNT)]
    actions: list[int] = state.legal_actions()
    return max(
        actions,
        key=lambda action: sum(finish_peer_state(world.child(action))[player] for world in worlds),
    )


def make_decisions(choose: Callable[[Any], int], positions: Sequence[Any]) -> int:
    return len([choose(position) for position in positions])


def create_batch_workload(table_count: int) -> Workload:
    batch_env = BatchEnv(table_count, RULES, seed=0)
    masks = batch_env.reset().masks
    # Each table plays its legal card of the highest weight, so the choice is timed too.
    weights = np.random.default_rng(0).integers(1, 128, (16, *masks.shape), np.int8)

    def step() -> int:
        batch_env.step((masks * random.choice(weights)).argmax(axis=1))
        return table_count

    return step


def create_aec_workload() -> Workload:
    aec_env = env(RULES)

    def play_episode() -> int:
        aec_env.reset()
        step_count = 0
        for _ in aec_env.agent_iter():
            observation, _, is_over, _, _ = aec_env.last()
            aec_env.step(
                None if is_over else random.choice(observation["action_mask"].nonzero()[0])
            )
            step_count += not is_over
        return step_count

    return play_episode


def create_single_agent_workload() -> Workload:
    """Only the agent's steps count, although the peer's count for all four seats."""
    single_env = SingleAgentEnv("random", RULES)

    def play_episode() -> int:
        single_env.reset()
        step_count = 0
        is_over = False
        while not is_over:
            action = random.choice(single_env.action_masks().nonzero()[0])
            _, _, is_over, _, _ = single_env.step(action)
            step_count += 1
        return step_count

    return play_episode


def create_peer_env_workload() -> Workload:
    peer_env = rl_environment.Environment(PEER_GAME)

    def play_episode() -> int:
        step = peer_env.reset()
        step_count = 0
        while not step.last():
            actions = step.observations["legal_actions"][step.observations["current_player"]]
            step = peer_env.step([random.choice(actions)])
            step_count += 1
        return step_count

    return play_episode


def compare_with_peer() -> None:
    states = create_mid_play_states()
    deals = [
        openspiel.from_history(state.history(), PEER_GAME.get_parameters()) for state in states
    ]
    peer_steps = create_peer_env_workload()
    workloads: dict[str, tuple[Workload, Workload]] = {
        "deals through Deal": (play_deal, play_peer_deal),
        "  the loop with empty methods": (partial(play_deal, EmptyDeal), play_peer_deal),
        **{
            f"playouts, {count:,} a call": (
                partial(run_playouts, count),
                partial(run_peer_playouts, count),
            )
            for count in (100, 10_000)
        },
        **{
            f"sampled deals, {count:,} a call": (
                partial(sample_deals, deals, count),
                partial(sample_peer_states, states, count),
            )
            for count in (100, 1000)
        },
        "Monte Carlo decisions": (
            partial(make_decisions, choose_card, deals),
            partial(make_decisions, choose_peer_action, states),
        ),
        "SingleAgentEnv steps": (create_single_agent_workload(), peer_steps),
        "batched steps, 64 tables": (create_batch_workload(64), peer_steps),
        "batched steps, 4,096 tables": (create_batch_workload(4096), peer_steps),
        "PettingZoo steps": (create_aec_workload(), peer_steps),
    }
    print(f"{'A second of one core':30}{'Hearts':>12}{'OpenSpiel':>12}{'ratio':>8}")
    for name, pair in workloads.items():
        rate, peer_rate = measure_rates(*pair)
        print(f"{name:30}{rate:12,.0f}{peer_rate:12,.0f}{rate / peer_rate:8.1f}", flush=True)


def measure_scaling() -> None:
    workloads = (partial(run_playouts, 100_000, workers) for workers in (1, 2))
    one_core_rate, two_core_rate = measure_rates(*workloads, clock=time.perf_counter)
    print(f"Playouts on two cores: {two_core_rate / one_core_rate:.2f} times one")
    view = Deal.shuffled(0, "hold").view(0)
    calls: dict[str, Callable[[int], object]] = {
        "playouts of a deal": partial(random_playouts, Deal.shuffled(0), workers=1),
        "playouts of a view": partial(random_playouts, view, workers=1),
        "sampled deals": view.sample_deals,
    }
    for name, call in calls.items():
        call(1)
        for count in (10_000, 100_000, 1_000_000):
            seconds = measure_seconds(partial(call, count), time.process_time)
            tracemalloc.start()
            call(count)
            _, peak_bytes = tracemalloc.get_traced_memory()
            tracemalloc.stop()
            print(f"{count:>10,} {name}: {seconds:6.3f} s, {peak_bytes / 1e6:6.1f} MB", flush=True)


def measure_house_rules() -> None:
    variants = {name: Rules.preset(name) for name in PRESETS}
    variants |= {f"{count} players": Rules(players=count) for count in (3, 5, 6)}
    rates = measure_rates(*(partial(run_playouts, 10_000, 1, rules) for rules in variants.values()))
    card_rates = [
        rate * len(rules.pack) for rate, rules in zip(rates, variants.values(), strict=True)
    ]
    print("Time for a card, relative to the standard game")
    for name, card_rate in zip(variants, card_rates, strict=True):
        print(f"{name:>14}: {card_rates[0] / card_rate:.2f}")


SECTIONS = {"peer": compare_with_peer, "scaling": measure_scaling, "rules": measure_house_rules}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", choices=SECTIONS)
    for section in parser.parse_args().sections or SECTIONS:
        SECTIONS[section]()
