"""Routes for lessons, and for what to learn next. protocol/lessons.py lists them."""

from functools import partial

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from hearts.server.api.http_helpers import build_json_response, get_player_id, get_services
from hearts.server.api.practice import build_setup, list_practice_tables, open_practice_table
from hearts.server.daily_deals import count_streaks
from hearts.server.days import get_day
from hearts.server.errors import NotFoundError
from hearts.server.lessons.catalog import GUIDED_LESSON_ID, STUDENT_SEAT, load_lessons
from hearts.server.lessons.script import GUIDED_KIND, LESSON_KIND
from hearts.server.models import Practice
from hearts.server.protocol.lessons import LearningOverview, LessonSummary
from hearts.server.puzzles.built_in import get_rating
from hearts.server.suggestions import RECENT_DEAL_COUNT, LearnerState, suggest_activity
from hearts.server.tables import membership

LESSON_BOT_LEVEL = "casual"  # plays on where a script ends


def _get_lesson_id(request: Request) -> str:
    lesson_id: str = request.path_params.get("id", GUIDED_LESSON_ID)
    if lesson_id not in load_lessons():
        raise NotFoundError("There is no such lesson.")
    return lesson_id


async def open_lesson(request: Request) -> Response:
    """Open a table at the start of a lesson."""
    lesson_id = _get_lesson_id(request)
    lesson = load_lessons()[lesson_id]
    practice = Practice(LESSON_KIND, lesson.title, lesson_id)
    if lesson_id == GUIDED_LESSON_ID:
        practice = Practice(GUIDED_KIND, lesson.title)
    # A lesson ends before its deal does, so its tables would otherwise accumulate.
    leave_table = partial(membership.leave_table, get_player_id(request))
    for table_id, other in await list_practice_tables(request):
        if other.kind == practice.kind:
            await get_services(request).registry.execute_if_exists(table_id, leave_table)
    deal = lesson.to_deal()
    setup = build_setup(deal, practice, lesson.first_play_index or None)
    levels = [LESSON_BOT_LEVEL] * deal.rules.players
    return await open_practice_table(request, deal.rules, setup, STUDENT_SEAT, levels)


async def complete_lesson(request: Request) -> Response:
    """Store that the player has completed a lesson."""
    progress = get_services(request).learning.progress
    await progress.add_completed_lesson(get_player_id(request), _get_lesson_id(request))
    return Response(status_code=204)


async def get_overview(request: Request) -> Response:
    """Respond with the player's `LearningOverview`."""
    services = get_services(request)
    learning = services.learning
    player_id = get_player_id(request)
    now = services.clock.get_time()
    today = get_day(now)
    attempts = await learning.progress.list_attempts(player_id)
    daily_scores = await learning.daily.list_scores(player_id)
    daily_marks = learning.built_in_puzzles.list_daily_marks(attempts)
    state = LearnerState(
        has_played=bool(attempts or await services.history.list_recent_games(player_id, 0, 1)),
        completed_lesson_ids=await learning.progress.list_completed_lessons(player_id),
        due_mistake_count=(await learning.mistakes.count_mistakes(player_id, now)).due,
        recent_losses=await learning.mistakes.list_deal_losses(player_id, RECENT_DEAL_COUNT),
        open_daily_puzzle_count=sum(mark.is_correct is None for mark in daily_marks),
        has_played_daily_deal=today.isoformat() in daily_scores,
        daily_streak=count_streaks(daily_scores.values(), today)[0],
    )
    lessons = [
        LessonSummary(
            id=lesson_id,
            title=lesson.title,
            summary=lesson.summary,
            cards=lesson.illustration.split(),
            is_complete=lesson_id in state.completed_lesson_ids,
        )
        for lesson_id, lesson in load_lessons().items()
    ]
    overview = LearningOverview(
        suggestion=suggest_activity(state),
        lessons=lessons,
        puzzle_rating=rating.value if (rating := get_rating(attempts)) else None,
        daily_streak=state.daily_streak,
    )
    return build_json_response(overview)


routes = [
    Route("/api/learning", get_overview),
    Route("/api/guided", open_lesson, methods=["POST"]),
    Route("/api/lessons/{id}", open_lesson, methods=["POST"]),
    Route("/api/lessons/{id}/completion", complete_lesson, methods=["PUT"]),
]
