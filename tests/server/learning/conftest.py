import pytest

from hearts import Cards, coach
from tests.server.harness import UNLIMITED, HttpClient

FAKE_MISTAKE_COST = 2.0


@pytest.fixture
def own_server(start_server):
    return start_server(requests=UNLIMITED, new_tables=UNLIMITED, verdicts=UNLIMITED)


@pytest.fixture
def student(own_server):
    return HttpClient(own_server)


@pytest.fixture
def judged_decisions(monkeypatch):
    """Replaces the coach with one whose only good move is the last legal one, and lists its calls.

    `TableClient.make_move` makes the first legal move, so each of its decisions is a mistake.
    """
    decisions = []

    def judge_decision(decision, names=None):
        decisions.append(decision)
        step, view, cards = decision
        best = view.hand[-view.rules.pass_size :] if step is None else view.legal_cards()[-1:]
        lost = 0 if set(cards) == set(best) else FAKE_MISTAKE_COST
        theme = ("passing" if step is None else "exits") if lost else None
        explanation = coach.Explanation(f"{{1}} fears the {{{best[0]}}}.", theme)
        return coach.Verdict(step, cards, 5, Cards(best), lost, "", theme, explanation)

    monkeypatch.setattr(coach, "judge_decision", judge_decision)
    monkeypatch.setattr(coach, "explain_move", lambda *_: coach.Explanation("Because."))
    monkeypatch.setattr(coach, "par", lambda deal: (6.5,) * deal.rules.players)
    return decisions
