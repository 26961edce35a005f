// Generated from the server's types by `make generate`. Do not edit.

export type Protocol =
  | AdviceChoice
  | AdviceMessage
  | AnswerClaimCommand
  | ArchivedDay
  | ChangedEvent
  | ChatCommand
  | ChatLineMessage
  | ClaimNameCommand
  | ClaimSeatCommand
  | ClubActivity
  | ClubChange
  | ClubChartSeries
  | ClubClaim
  | ClubGame
  | ClubGamePage
  | ClubGameSeat
  | ClubInvitation
  | ClubMember
  | ClubReference
  | ClubRequest
  | ClubSeason
  | ClubStandings
  | ClubStandingsRow
  | ClubState
  | ClubSummary
  | ClubTable
  | Command
  | ConfigureClubCommand
  | ConfigureCommand
  | CorrectResultCommand
  | CountingAid
  | CreateClubRequest
  | CreateEveningRequest
  | CreateScoreSheetRequest
  | CreateTableRequest
  | DailyDeal
  | DailyListing
  | DailyResult
  | DailyStanding
  | DealFormSpec
  | DealOutcome
  | DealOverEvent
  | DealReveal
  | DealReview
  | DealState
  | DealtEvent
  | DecisionVerdict
  | Device
  | DeviceList
  | DraftRequest
  | DraftStage
  | EndRoundCommand
  | EnterEveningCommand
  | EntropyCommand
  | ErrorMessage
  | EveningDeal
  | EveningDealTable
  | EveningEntrant
  | EveningReference
  | EveningRequest
  | EveningSeat
  | EveningStandingsRow
  | EveningState
  | EveningSummary
  | EveningTableState
  | Explanation
  | Finding
  | FinishCommand
  | FinishEveningCommand
  | FinishedTrick
  | GameNightOverview
  | HeadToHeadRow
  | HintCommand
  | History
  | HistoryTotals
  | HostCommand
  | Invitation
  | InviteCommand
  | JoinClubRequest
  | JoinRequest
  | KeyCard
  | LearningOverview
  | LeaveClubCommand
  | LeaveCommand
  | LessonPrompt
  | LessonState
  | LessonSummary
  | Line
  | LineTrick
  | LinkCode
  | Message
  | MistakeCounts
  | PassCommand
  | PassedEvent
  | PastGame
  | PauseEveningCommand
  | PingCommand
  | PlayCommand
  | PlayedCard
  | PlayedEvent
  | PlayerRating
  | PongMessage
  | PracticeState
  | Profile
  | ProfileUpdate
  | PuzzleAnswer
  | PuzzleMark
  | PuzzleOverview
  | PuzzleQuestion
  | PuzzleRatingState
  | PuzzleResult
  | PuzzleSet
  | ReadmitCommand
  | ReadyCommand
  | RecordDraft
  | RecordSummary
  | RecordUpload
  | RecoveryCode
  | RematchTally
  | RematchTallyRow
  | RemoveCommand
  | RemovedPlayer
  | RenameSelfCommand
  | RenewLinkCommand
  | ReplayRequest
  | ResolveClaimCommand
  | ResumeCommand
  | RuleOptionControl
  | RuleOptionGroup
  | RuleOptionValue
  | RuleValues
  | RulesCatalogue
  | RulesChoice
  | RulesDescription
  | RulesGlossaryEntry
  | RulesPreset
  | RulesSection
  | SaveDealRequest
  | ScoreNote
  | ScoreRow
  | ScoreSheetDeal
  | ScoreSheetListing
  | ScoreSheetPlayers
  | ScoreSheetState
  | SeatClaim
  | SeatPosition
  | SeatReview
  | SeatState
  | Session
  | SetBotCommand
  | SetEntrantStatusCommand
  | SetRoleCommand
  | SharedDeal
  | SharedLink
  | ShowAidCommand
  | ShuffleProof
  | SignInPreview
  | SignInRequest
  | SitCommand
  | SnapshotMessage
  | StandInCommand
  | StartCommand
  | StartRoundCommand
  | StartSeasonCommand
  | Suggestion
  | SwapCommand
  | TableEvent
  | TableOrigin
  | TableReference
  | TableSettings
  | TableState
  | TableSummary
  | TakeHostCommand
  | ThemeHistory
  | ThemeLoss
  | ThemeProgress
  | ToLobbyCommand
  | UndoCommand
  | UndoneEvent
  | UnlinkNameCommand
  | UpcomingDeal
  | UpdateMessage
  | VoidResultCommand
  | WithdrawCommand;
export type Command =
  | StartCommand
  | SetBotCommand
  | SwapCommand
  | RemoveCommand
  | ConfigureCommand
  | InviteCommand
  | ToLobbyCommand
  | ReadmitCommand
  | AnswerClaimCommand
  | PingCommand
  | EntropyCommand
  | PassCommand
  | PlayCommand
  | FinishCommand
  | ReadyCommand
  | UndoCommand
  | HintCommand
  | ShowAidCommand
  | ChatCommand
  | SitCommand
  | LeaveCommand
  | StandInCommand
  | ResumeCommand
  | TakeHostCommand
  | ClaimSeatCommand;
export type DraftStage = "hand" | "leader" | "over" | "pass" | "play" | "received";
export type HostCommand =
  | StartCommand
  | SetBotCommand
  | SwapCommand
  | RemoveCommand
  | ConfigureCommand
  | InviteCommand
  | ToLobbyCommand
  | ReadmitCommand
  | AnswerClaimCommand;
export type Message =
  SnapshotMessage | UpdateMessage | ChatLineMessage | AdviceMessage | PongMessage | ErrorMessage;
export type TableEvent =
  DealtEvent | PassedEvent | PlayedEvent | DealOverEvent | UndoneEvent | ChangedEvent;

/**
 * `cost` is how many points worse than the best choice this one is expected to be.
 */
export interface AdviceChoice {
  cards: string[];
  cost: number;
}
/**
 * The reply to `HintCommand`, for the position that `deal` and `step` identify.
 */
export interface AdviceMessage {
  type: "advice";
  deal: number;
  step: number;
  cards: string[];
  reason: string;
  choices: AdviceChoice[];
  explanation: Explanation;
}
/**
 * Why the move `better` is preferred to `worse`, or that the choice does not matter.
 */
export interface Explanation {
  template: string;
  /**
   * @default null
   */
  theme:
    | "counting"
    | "ducking_queen"
    | "exits"
    | "flushing_queen"
    | "high_cards"
    | "jack"
    | "passing"
    | "score"
    | "shooting_moon"
    | "stopping_moon"
    | "voids"
    | null;
  /**
   * @default []
   */
  better: string[];
  /**
   * @default []
   */
  worse: string[];
  /**
   * @default 0
   */
  cost: number;
  /**
   * @default []
   */
  findings: Finding[];
  /**
   * @default []
   */
  lines: Line[];
  /**
   * @default []
   */
  key_cards: KeyCard[];
}
/**
 * One outcome that differs between two moves, as its mean after each.
 */
export interface Finding {
  outcome:
    | "game_lost"
    | "game_won"
    | "heart_points"
    | "hearts"
    | "high_spade_points"
    | "jack"
    | "no_tricks"
    | "opponent_moon"
    | "opponent_score"
    | "own_moon"
    | "queen"
    | "queen_this_trick"
    | "queen_without_moon"
    | "score"
    | "stuck_on_lead";
  seat: number | null;
  unit: "chance" | "hearts" | "points";
  better: number;
  worse: number;
  cost: number;
  theme:
    | "counting"
    | "ducking_queen"
    | "exits"
    | "flushing_queen"
    | "high_cards"
    | "jack"
    | "passing"
    | "score"
    | "shooting_moon"
    | "stopping_moon"
    | "voids";
  cause: string;
}
/**
 * The rest of the deal after a move, in one sampled world.
 */
export interface Line {
  cards: string[];
  hands: string[][];
  tricks: LineTrick[];
  key_trick: number;
  scores: number[];
}
/**
 * A trick of a `Line`, with its cards in the order played.
 */
export interface LineTrick {
  leader: number;
  cards: string[];
  winner: number;
  points: number;
}
/**
 * An unseen card, and the share of the sampled worlds in which each seat holds it.
 */
export interface KeyCard {
  card: string;
  chances: number[];
}
/**
 * Host only. Accepting gives `player` the claimed seat, its cards and its share of the game.
 */
export interface AnswerClaimCommand {
  type: "answer_claim";
  player: string;
  seat: number;
  accept: boolean;
}
/**
 * A day whose deal can be played.
 */
export interface ArchivedDay {
  day: string;
  score: number | null;
}
/**
 * Seats, presence, readiness or settings changed. `text` is a sentence to show.
 */
export interface ChangedEvent {
  type: "changed";
  /**
   * @default null
   */
  text: string | null;
}
/**
 * Send a line of chat. If `id` is that of a recent line, only the sender gets it again.
 */
export interface ChatCommand {
  type: "chat";
  text: string;
  /**
   * @default null
   */
  id?: string | null;
}
/**
 * One line of chat.
 */
export interface ChatLineMessage {
  type: "chat_line";
  seat: number;
  name: string;
  text: string;
  id: string | null;
  player: string | null;
}
/**
 * Asks for the results of a guest or of somebody who has left.
 */
export interface ClaimNameCommand {
  type: "claim_name";
  claimed: number;
}
/**
 * Ask the host for one of `TableState.claimable_seats`. Null withdraws the request.
 */
export interface ClaimSeatCommand {
  type: "claim_seat";
  seat: number | null;
}
/**
 * What is going on in a club.
 */
export interface ClubActivity {
  tables: ClubTable[];
  evenings: EveningSummary[];
  revision: string;
}
/**
 * An open table of a club.
 */
export interface ClubTable {
  id: string;
  phase: "between" | "lobby" | "over" | "playing";
  names: string[];
  free_seat_count: number;
  is_yours: boolean;
}
/**
 * An evening in a list.
 */
export interface EveningSummary {
  id: string;
  title: string;
  is_duplicate: boolean;
  phase: "break" | "finished" | "playing" | "registration";
  round_number: number;
  round_count: number;
  updated: number;
}
/**
 * A change to a result, which every member sees.
 */
export interface ClubChange {
  action: "corrected" | "restored" | "sheet_edited" | "sheet_reopened" | "voided";
  author: string;
  time: number;
  old_totals: number[];
  reason: string;
}
/**
 * A member's running points, at each of `ClubStandings.chart_times`.
 */
export interface ClubChartSeries {
  member: number;
  name: string;
  points: number[];
}
/**
 * A member's request for the results of a name, which awaits an organiser.
 */
export interface ClubClaim {
  claimed: number;
  claimant: number;
}
/**
 * A finished game.
 */
export interface ClubGame {
  id: number;
  kind: "evening" | "sheet" | "table";
  sheet: string | null;
  finished: number;
  is_void: boolean;
  is_reopened: boolean;
  seats: ClubGameSeat[];
  changes: ClubChange[];
}
/**
 * One seat's result.
 */
export interface ClubGameSeat {
  name: string;
  member: number | null;
  total: number;
  points: number;
  won: boolean;
}
/**
 * Games, latest first.
 */
export interface ClubGamePage {
  games: ClubGame[];
  has_more: boolean;
}
/**
 * What the holder of a club's link may know.
 */
export interface ClubInvitation {
  name: string;
  club: string | null;
}
/**
 * A name in a club. A guest is a name from a score sheet; a former member has left.
 */
export interface ClubMember {
  id: number;
  name: string;
  role: "erased" | "former" | "guest" | "member" | "organiser" | "removed";
  linked_to: number | null;
}
/**
 * The club's page is /clubs/{id}.
 */
export interface ClubReference {
  id: string;
}
/**
 * One change to a club.
 */
export interface ClubRequest {
  command:
    | RenameSelfCommand
    | LeaveClubCommand
    | ClaimNameCommand
    | ResolveClaimCommand
    | UnlinkNameCommand
    | SetRoleCommand
    | ConfigureClubCommand
    | RenewLinkCommand
    | StartSeasonCommand
    | CorrectResultCommand
    | VoidResultCommand;
}
/**
 * Changes the member's own name in the club.
 */
export interface RenameSelfCommand {
  type: "rename_self";
  name: string;
}
/**
 * Ends the member's membership. Their results stay.
 */
export interface LeaveClubCommand {
  type: "leave_club";
}
/**
 * An organiser approves or declines a claim. Its claimant may decline it too.
 */
export interface ResolveClaimCommand {
  type: "resolve_claim";
  claimed: number;
  claimant: number;
  is_approved: boolean;
}
/**
 * An organiser undoes an approved claim.
 */
export interface UnlinkNameCommand {
  type: "unlink_name";
  claimed: number;
}
/**
 * An organiser changes a role. "former" lets a removed player join again.
 */
export interface SetRoleCommand {
  type: "set_role";
  member: number;
  role: "former" | "member" | "organiser" | "removed";
}
/**
 * An organiser sets the name and the house rules.
 */
export interface ConfigureClubCommand {
  type: "configure_club";
  name: string;
  rules: RulesChoice;
}
/**
 * A preset, and the fields of `Rules` that differ from it.
 */
export interface RulesChoice {
  /**
   * @default "standard"
   */
  preset?: string;
  /**
   * @default {}
   */
  options?: {
    [k: string]: boolean | number | string | string[] | null;
  };
}
/**
 * An organiser replaces the club's link.
 */
export interface RenewLinkCommand {
  type: "renew_link";
}
/**
 * An organiser ends the season and starts another. A season with no game is renamed.
 */
export interface StartSeasonCommand {
  type: "start_season";
  name: string;
}
/**
 * An organiser replaces a game's totals.
 */
export interface CorrectResultCommand {
  type: "correct_result";
  game: number;
  totals: number[];
  reason: string;
}
/**
 * An organiser voids a game, or restores it.
 */
export interface VoidResultCommand {
  type: "void_result";
  game: number;
  is_void: boolean;
  reason: string;
}
/**
 * A season lasts until the next one starts.
 */
export interface ClubSeason {
  id: number;
  name: string;
  started: number;
}
/**
 * The standings, and a chart of the leaders and of the member who asks.
 */
export interface ClubStandings {
  rows: ClubStandingsRow[];
  chart_times: number[];
  chart_series: ClubChartSeries[];
}
/**
 * A member's results. A game gives 1 point for each opponent behind, and 0.5 for a tie.
 */
export interface ClubStandingsRow {
  member: number;
  name: string;
  rank: number;
  points: number;
  game_count: number;
  win_count: number;
  percentage: number;
}
/**
 * A club, as one of its members sees it.
 */
export interface ClubState {
  id: string;
  name: string;
  preset: string;
  options: {
    [k: string]: boolean | number | string | string[] | null;
  };
  link: string;
  link_advice: string | null;
  you: ClubMember;
  members: ClubMember[];
  claims: ClubClaim[];
  seasons: ClubSeason[];
}
/**
 * One of a player's clubs.
 */
export interface ClubSummary {
  id: string;
  name: string;
  member_count: number;
}
/**
 * Host only. Deal now: in the lobby, with bots in the empty seats; later, without waiting.
 */
export interface StartCommand {
  type: "start";
}
/**
 * Host only. Seat a bot, or change its level, which marks a game in progress as assisted.
 *
 * Null empties the seat, in the lobby.
 */
export interface SetBotCommand {
  type: "set_bot";
  seat: number;
  level: string | null;
}
/**
 * Host only. Exchange the occupants of two seats, in the lobby.
 */
export interface SwapCommand {
  type: "swap";
  a: number;
  b: number;
}
/**
 * Host only. Ban the person in `seat`; with `player`, only if that is still the person.
 */
export interface RemoveCommand {
  type: "remove";
  seat: number;
  /**
   * @default null
   */
  player?: string | null;
}
/**
 * Host only. Change the settings at any time, or the rules in the lobby.
 */
export interface ConfigureCommand {
  type: "configure";
  /**
   * @default null
   */
  settings?: TableSettings | null;
  /**
   * @default null
   */
  rules?: RulesChoice | null;
}
/**
 * What the host may change at any time.
 */
export interface TableSettings {
  /**
   * @default null
   */
  turn_seconds: number | null;
  /**
   * @default false
   */
  help_allowed: boolean;
  /**
   * @default false
   */
  locked: boolean;
}
/**
 * Host only. Open a solo table to friends, who can then take its bots' seats.
 */
export interface InviteCommand {
  type: "invite";
  name: string;
}
/**
 * Host only. After a game, return to the lobby to change seats or rules.
 */
export interface ToLobbyCommand {
  type: "to_lobby";
}
/**
 * Host only. Lift the ban on one of `TableState.removed`.
 */
export interface ReadmitCommand {
  type: "readmit";
  player: string;
}
/**
 * Ask for a `PongMessage`, to detect a dead connection.
 */
export interface PingCommand {
  type: "ping";
}
/**
 * Contribute randomness to the shuffle that `commitment` identifies.
 */
export interface EntropyCommand {
  type: "entropy";
  commitment: string;
  value: string;
}
/**
 * Pass `cards` in the deal whose `DealState.id` is `deal`.
 */
export interface PassCommand {
  type: "pass";
  deal: number;
  /**
   * @maxItems 17
   */
  cards: string[];
}
/**
 * Play `card` in the position that `deal` and `step` identify.
 */
export interface PlayCommand {
  type: "play";
  deal: number;
  step: number;
  card: string;
}
/**
 * Have the sender's remaining cards played automatically, once the deal is `decided`.
 */
export interface FinishCommand {
  type: "finish";
  deal: number;
}
/**
 * Ask for the next deal or the rematch, which begins once every player has asked.
 */
export interface ReadyCommand {
  type: "ready";
}
/**
 * Take back the sender's last decision, at a solo table.
 */
export interface UndoCommand {
  type: "undo";
  deal: number;
}
/**
 * Ask for an `AdviceMessage`. This marks the game as assisted.
 */
export interface HintCommand {
  type: "hint";
}
/**
 * Turn `DealState.aid` on or off for this socket.
 */
export interface ShowAidCommand {
  type: "show_aid";
  on: boolean;
}
/**
 * Take one of `TableState.open_seats`, by default the first. In the lobby, move or rename.
 */
export interface SitCommand {
  type: "sit";
  name: string;
  /**
   * @default null
   */
  seat?: number | null;
}
/**
 * Give up the seat; in a game, a bot takes it. The last person to leave closes the table.
 */
export interface LeaveCommand {
  type: "leave";
}
/**
 * Let a bot play for an absent or idle player, until they reconnect or send `resume`.
 *
 * With `player`, the command is rejected unless that player is in `seat`.
 */
export interface StandInCommand {
  type: "stand_in";
  seat: number;
  /**
   * @default null
   */
  player?: string | null;
}
/**
 * Take the sender's seat back from the bot that stands in.
 */
export interface ResumeCommand {
  type: "resume";
}
/**
 * Become the host, while `TableState.may_take_host` is true.
 */
export interface TakeHostCommand {
  type: "take_host";
}
/**
 * What a player could have counted.
 */
export interface CountingAid {
  unseen: string[];
  voids: string[][];
}
/**
 * The creator becomes the first organiser.
 */
export interface CreateClubRequest {
  name: string;
  member_name: string;
}
/**
 * The creator is the organiser, and enters like anybody else if they want to play.
 */
export interface CreateEveningRequest {
  title: string;
  /**
   * @default false
   */
  is_duplicate?: boolean;
  /**
   * @default 4
   */
  round_count?: number;
  /**
   * @default 4
   */
  deals_per_round?: number;
  rules?: RulesChoice;
  /**
   * @default "casual"
   */
  bot_level?: string;
  /**
   * @default 30
   */
  turn_seconds?: number | null;
  /**
   * @default null
   */
  club?: string | null;
}
/**
 * A new sheet, which counts in the standings of `club` if that is given.
 */
export interface CreateScoreSheetRequest {
  rules: RulesChoice;
  players: ScoreSheetPlayers;
  /**
   * @default null
   */
  club?: string | null;
}
/**
 * The names, from seat 0 leftwards, and the seat that deals the first deal.
 */
export interface ScoreSheetPlayers {
  /**
   * @maxItems 6
   */
  names: string[];
  first_dealer: number;
}
/**
 * `{}` is the standard game against three casual bots.
 *
 * A solo table is private, and deals as soon as its player's `EntropyCommand` arrives. With
 * `friends` it waits in the lobby for `StartCommand`. Its creator is the host, in seat 0.
 */
export interface CreateTableRequest {
  rules?: RulesChoice;
  /**
   * @maxItems 5
   * @default []
   */
  bots?: (string | null)[];
  /**
   * @default false
   */
  friends?: boolean;
  /**
   * @default null
   */
  name?: string | null;
  /**
   * @default {"turn_seconds":null,"help_allowed":false,"locked":false}
   */
  settings?: TableSettings;
}
/**
 * One day's deal.
 */
export interface DailyDeal {
  day: string;
  is_today: boolean;
  result: DailyResult | null;
  table: string | null;
  streak: number;
  best_streak: number;
  listed_name: string | null;
  listed_count: number;
  standings: DailyStanding[];
  archive: ArchivedDay[];
}
/**
 * The player's first attempt at a daily deal.
 */
export interface DailyResult {
  game: string;
  score: number;
  assisted: boolean;
  is_on_time: boolean;
}
/**
 * The score of a player who chose to appear.
 */
export interface DailyStanding {
  rank: number | null;
  name: string;
  score: number;
  is_you: boolean;
}
/**
 * The name under which to appear in every day's standings, or null to appear in none.
 */
export interface DailyListing {
  name: string | null;
}
/**
 * What the form for a deal must ask under the sheet's rules.
 */
export interface DealFormSpec {
  special_cards: string[];
  hearts: string[];
  are_hearts_counted: boolean;
  asks_trickless: "always" | "if_one_team_has_all_hearts" | "never";
}
/**
 * What each seat took. After a revoke, only `revoking_seat` has a value.
 */
export interface DealOutcome {
  /**
   * @maxItems 6
   */
  taken_cards: string[][];
  heart_counts: number[] | null;
  /**
   * @maxItems 6
   */
  trickless_seats: number[];
  revoking_seat: number | null;
}
/**
 * Follows the last `PlayedEvent`. The sheet has a new row.
 */
export interface DealOverEvent {
  type: "deal_over";
}
/**
 * A finished deal with every hand face up. The lists are indexed by seat.
 */
export interface DealReveal {
  dealt: string[][];
  passed: string[][];
  played: string[][];
  tricks: FinishedTrick[];
  shuffle: ShuffleProof | null;
}
/**
 * A trick that has been taken.
 */
export interface FinishedTrick {
  cards: PlayedCard[];
  taker: number;
  points: number;
}
/**
 * A card in a trick.
 */
export interface PlayedCard {
  seat: number;
  card: string;
}
/**
 * The inputs of a finished deal's shuffle.
 */
export interface ShuffleProof {
  commitment: string;
  seed: string;
  entropy: string[];
}
/**
 * A deal to review. Only an uploaded record can be unfinished, or leave hands unknown.
 */
export interface DealReview {
  numbers: number[];
  names: string[];
  bots: boolean[];
  you: number | null;
  passing: "across" | "hold" | "left" | "right" | "scatter";
  hand_size: number;
  is_passing: boolean;
  scores: number[] | null;
  reveal: DealReveal;
  trick: PlayedCard[];
  seats: number[];
  decisions: (number | null)[][];
  /**
   * @default false
   */
  may_share: boolean;
}
/**
 * A deal. The fields from `hand` on are the client's own, and empty for a spectator.
 */
export interface DealState {
  id: number;
  number: number;
  step: number;
  phase: "over" | "passing" | "playing";
  passing: "across" | "hold" | "left" | "right" | "scatter";
  pass_size: number;
  recipients: number[][];
  dealer: number;
  waiting: number[];
  turn: number | null;
  trick: PlayedCard[];
  last_trick: FinishedTrick | null;
  hearts_broken: boolean;
  hand_sizes: number[];
  points: number[];
  tricks_taken: number[];
  captured: string[][];
  clock_ms: number | null;
  next_deal_ms: number | null;
  /**
   * @default []
   */
  hand: string[];
  /**
   * @default []
   */
  pass_to: number[];
  /**
   * @default []
   */
  pass_from: number[];
  /**
   * @default []
   */
  passed: string[];
  /**
   * @default []
   */
  received: string[];
  /**
   * @default []
   */
  legal: string[];
  /**
   * @default {}
   */
  reasons: {
    [k: string]: string;
  };
  /**
   * @default false
   */
  decided: boolean;
  /**
   * @default false
   */
  finishing: boolean;
  /**
   * @default false
   */
  may_undo: boolean;
  /**
   * @default null
   */
  aid: CountingAid | null;
  /**
   * @default null
   */
  lesson: LessonState | null;
}
/**
 * The progress of a lesson in one position.
 */
export interface LessonState {
  id: string;
  title: string;
  text: string;
  /**
   * @default null
   */
  prompt: LessonPrompt | null;
  /**
   * @default ""
   */
  outcome: string;
  /**
   * @default false
   */
  is_complete: boolean;
}
/**
 * What a lesson asks at the student's current decision.
 */
export interface LessonPrompt {
  title: string;
  text: string;
  highlighted: string[];
  rejections: {
    [k: string]: string;
  };
}
/**
 * A deal begins. On a practice table, it may begin part of the way through.
 */
export interface DealtEvent {
  type: "dealt";
}
/**
 * The coach's evaluation of one pass or play.
 */
export interface DecisionVerdict {
  step: number | null;
  cards: string[];
  expected: number | null;
  best: string[];
  lost: number;
  theme:
    | "counting"
    | "ducking_queen"
    | "exits"
    | "flushing_queen"
    | "high_cards"
    | "jack"
    | "passing"
    | "score"
    | "shooting_moon"
    | "stopping_moon"
    | "voids"
    | null;
  explanation: Explanation;
  /**
   * @default ""
   */
  reason: string;
  /**
   * @default ""
   */
  theme_title: string;
}
/**
 * A browser that is signed in as the player.
 */
export interface Device {
  id: string;
  label: string;
  last_seen: number;
  is_current: boolean;
}
/**
 * The player's ways to sign in.
 */
export interface DeviceList {
  devices: Device[];
  has_recovery_code: boolean;
}
/**
 * The cards tapped in so far, for seat 0: as dealt, passed, received, and then every play.
 */
export interface DraftRequest {
  /**
   * @maxItems 100
   */
  cards: string[];
  rules?: RulesChoice;
  /**
   * @default null
   */
  passing?: "across" | "hold" | "left" | "right" | "scatter" | null;
  /**
   * @default null
   */
  leader?: number | null;
}
/**
 * Closes the tables still playing the round `round_number`. Their finished deals count.
 */
export interface EndRoundCommand {
  type: "end_round";
  round_number: number;
}
/**
 * Enters the player from the next round, or brings them back.
 */
export interface EnterEveningCommand {
  type: "enter";
  name: string;
}
/**
 * The body of every failed request, and the reply to a rejected command.
 *
 * `message` is a sentence to show. `about` is the type of the rejected command, and `id` the
 * `ChatCommand.id` of a rejected chat line.
 *
 * Codes: invalid (malformed), illegal (against the rules), stale (the position has changed; not
 * worth showing), forbidden, not_found, removed, limit, and storage (not saved; retry). Two
 * reject nothing: warming (a bot or the coach is being compiled, and will answer late) and
 * bot_failed (a built-in bot made the move of a bot that failed).
 */
export interface ErrorMessage {
  type: "problem";
  code:
    | "bot_failed"
    | "forbidden"
    | "illegal"
    | "invalid"
    | "limit"
    | "not_found"
    | "removed"
    | "stale"
    | "storage"
    | "warming";
  message: string;
  /**
   * @default null
   */
  about: string | null;
  /**
   * @default null
   */
  id: string | null;
}
/**
 * A finished deal. In duplicate it is listed once no table can play it any more.
 */
export interface EveningDeal {
  index: number;
  hands: string[][] | null;
  tables: EveningDealTable[];
  game: string | null;
}
/**
 * A deal at one table. The lists are by seat.
 */
export interface EveningDealTable {
  table_index: number;
  names: (string | null)[];
  scores: number[];
  percentages: number[] | null;
}
/**
 * A person who has entered. Only active entrants are seated in the next round.
 */
export interface EveningEntrant {
  number: number;
  name: string;
  status: "active" | "away" | "removed";
}
/**
 * The evening's page is /evenings/{id}.
 */
export interface EveningReference {
  id: string;
}
/**
 * One change to an evening.
 */
export interface EveningRequest {
  command:
    | EnterEveningCommand
    | WithdrawCommand
    | SetEntrantStatusCommand
    | StartRoundCommand
    | EndRoundCommand
    | PauseEveningCommand
    | FinishEveningCommand;
}
/**
 * Takes the player out of the evening. A bot finishes their round, and their results stay.
 */
export interface WithdrawCommand {
  type: "withdraw";
}
/**
 * The organiser removes an entrant, makes them sit out, or brings them back.
 */
export interface SetEntrantStatusCommand {
  type: "set_entrant_status";
  entrant: number;
  status: "active" | "away" | "removed";
}
/**
 * Seats the round `round_number`. A repeated command does nothing.
 */
export interface StartRoundCommand {
  type: "start_round";
  round_number: number;
}
/**
 * Extends the break until `StartRoundCommand`.
 */
export interface PauseEveningCommand {
  type: "pause_evening";
}
/**
 * The organiser ends the evening in a break, without its remaining rounds.
 */
export interface FinishEveningCommand {
  type: "finish_evening";
}
/**
 * Where a player sits in the round in play.
 */
export interface EveningSeat {
  table: string;
  table_index: number;
  is_finished: boolean;
}
/**
 * An entrant's result in the deals that may be shown.
 */
export interface EveningStandingsRow {
  entrant: number;
  name: string;
  rank: number | null;
  average: number;
  deal_count: number;
  points: number;
}
/**
 * An evening, as one player sees it.
 */
export interface EveningState {
  summary: EveningSummary;
  deals_per_round: number;
  preset: string;
  options: {
    [k: string]: boolean | number | string | string[] | null;
  };
  link: string;
  link_advice: string | null;
  club: string | null;
  entrants: EveningEntrant[];
  tables: EveningTableState[];
  standings: EveningStandingsRow[];
  counted_deal_count: number;
  next_round_ms: number | null;
  you: EveningEntrant | null;
  seat: EveningSeat | null;
  is_organiser: boolean;
  may_advance: boolean;
  /**
   * @default 4
   */
  min_entrant_count: number;
}
/**
 * A table of the latest round.
 */
export interface EveningTableState {
  status: "closed" | "finished" | "pending" | "playing";
  names: (string | null)[];
  finished_deal_count: number;
}
/**
 * A player's clubs and evenings, latest first.
 */
export interface GameNightOverview {
  clubs: ClubSummary[];
  evenings: EveningSummary[];
}
/**
 * How often a member finished ahead of, level with and behind one opponent.
 */
export interface HeadToHeadRow {
  opponent: number;
  name: string;
  ahead: number;
  level: number;
  behind: number;
}
/**
 * A player's statistics and one page of their games.
 */
export interface History {
  total: HistoryTotals;
  trend: HistoryTotals[];
  games: PastGame[];
  more: boolean;
}
/**
 * Sums over a run of games.
 */
export interface HistoryTotals {
  finished: number;
  games: number;
  wins: number;
  deals: number;
  points: number;
  queens: number;
  moons: number;
  reviewed: number;
  lost: number;
}
/**
 * A finished game.
 */
export interface PastGame {
  game: string;
  finished: number;
  names: string[];
  seat: number;
  totals: number[];
  won: boolean;
  assisted: boolean;
  practice: string | null;
  first_deal: number;
  share: number;
}
/**
 * How friends reach a table.
 */
export interface Invitation {
  link: string;
  code: string;
  reachable: boolean;
  advice: string | null;
}
/**
 * `name` must differ from that of every current member.
 */
export interface JoinClubRequest {
  name: string;
}
/**
 * `code` is as typed (case, spaces and dashes do not matter), or a pasted invitation.
 */
export interface JoinRequest {
  code: string;
}
/**
 * A player's progress in every way of learning.
 */
export interface LearningOverview {
  suggestion: Suggestion;
  lessons: LessonSummary[];
  puzzle_rating: number | null;
  daily_streak: number;
}
/**
 * One thing to do next.
 */
export interface Suggestion {
  title: string;
  detail: string;
  path: string;
}
/**
 * A lesson in the list of lessons.
 */
export interface LessonSummary {
  id: string;
  title: string;
  summary: string;
  cards: string[];
  is_complete: boolean;
}
/**
 * Signs one other device in, once.
 */
export interface LinkCode {
  code: string;
  link: string;
  qr_code: string;
  expires_in_seconds: number;
  advice: string | null;
}
/**
 * The whole state. It replaces whatever the page had or was animating.
 */
export interface SnapshotMessage {
  type: "snapshot";
  seq: number;
  build: string;
  table: TableState;
  deal: DealState | null;
  chat: ChatLineMessage[];
}
/**
 * Everything about a table that does not change with each card.
 */
export interface TableState {
  id: string;
  phase: "between" | "lobby" | "over" | "playing";
  solo: boolean;
  you: number | null;
  host: number | null;
  seats: SeatState[];
  open_seats: number[];
  spectators: number;
  settings: TableSettings;
  preset: string;
  rules: RuleValues;
  overrides: {
    [k: string]: boolean | number | string | string[] | null;
  };
  hand_size: number;
  game: string | null;
  sheet: ScoreRow[];
  totals: number[];
  winners: number[];
  reveal: DealReveal | null;
  assisted: boolean;
  practice: PracticeState | null;
  origin: TableOrigin | null;
  next_commitment: string;
  player: string;
  result_names: string[];
  removed: RemovedPlayer[];
  claims: SeatClaim[];
  claimable_seats: number[];
  may_take_host: boolean;
}
/**
 * Who occupies a seat.
 */
export interface SeatState {
  kind: "bot" | "empty" | "person";
  name: string | null;
  level: string | null;
  present: boolean;
  may_stand_in: boolean;
  ready: boolean;
  team: number;
  /**
   * @default null
   */
  player: string | null;
  /**
   * @default null
   */
  portrait: string | null;
  /**
   * @default false
   */
  joins_next_deal: boolean;
}
export interface RuleValues {
  players: number;
  target: number;
  deals: number | null;
  passing: ("across" | "hold" | "left" | "right" | "scatter")[];
  pass_size: number;
  opening: "any_club" | "left_of_dealer" | "lowest_club";
  first_trick_points: boolean;
  breaking: "discard" | "free" | "heart" | "heart_or_queen";
  forced_queen_lead: boolean;
  jack_of_diamonds: number;
  no_tricks_bonus: number;
  moon: "add" | "auto" | "none" | "subtract";
  sun: boolean;
  exact_target_reset: number | null;
  ties: "play_on" | "share";
  scoring: "black_maria" | "spot" | "standard";
  partners: boolean;
}
/**
 * One finished deal on the score sheet.
 */
export interface ScoreRow {
  number: number;
  passing: "across" | "hold" | "left" | "right" | "scatter";
  scores: number[];
  totals: number[];
  moon: number[];
  notes: ScoreNote[];
  names: string[];
  bot_moves: number[];
}
/**
 * Explains a score that differs from the points in the cards taken.
 */
export interface ScoreNote {
  kind: "bonus" | "jack" | "moon" | "partners" | "reset" | "sun" | "tie";
  seats: number[];
  text: string;
}
/**
 * Marks a one-deal table with given hands. `ReadyCommand` afterwards replays the deal.
 */
export interface PracticeState {
  kind: string;
  title: string;
  /**
   * @default ""
   */
  source: string;
}
/**
 * What a table belongs to.
 */
export interface TableOrigin {
  kind: string;
  source: string;
}
/**
 * A player whom the host removed, and may readmit.
 */
export interface RemovedPlayer {
  player: string;
  name: string;
}
/**
 * A spectator's request for the seat of an absent player, as that player's new device.
 */
export interface SeatClaim {
  player: string;
  seat: number;
}
/**
 * An event and the state just after it. `table` is omitted if unchanged.
 */
export interface UpdateMessage {
  type: "update";
  seq: number;
  event: DealtEvent | PassedEvent | PlayedEvent | DealOverEvent | UndoneEvent | ChangedEvent;
  deal: DealState | null;
  table?: TableState;
}
/**
 * With `exchanged`, this was the last pass, and the cards have changed hands.
 */
export interface PassedEvent {
  type: "passed";
  seat: number;
  exchanged: boolean;
  /**
   * @default false
   */
  timed_out: boolean;
}
/**
 * `taken` is the trick that this card completed.
 */
export interface PlayedEvent {
  type: "played";
  seat: number;
  card: string;
  taken: FinishedTrick | null;
  broke_hearts: boolean;
  /**
   * @default false
   */
  timed_out: boolean;
}
/**
 * The deal went back to before the player's last decision.
 */
export interface UndoneEvent {
  type: "undone";
}
/**
 * The reply to `PingCommand`.
 */
export interface PongMessage {
  type: "pong";
}
/**
 * How many of a player's own mistakes are in each state of repetition.
 */
export interface MistakeCounts {
  due: number;
  waiting: number;
  learned: number;
  next_due: number | null;
}
/**
 * The requesting player's rating, which is the initial one if `game_count` is 0.
 */
export interface PlayerRating {
  rating: number;
  uncertainty: number;
  is_provisional: boolean;
  game_count: number;
  last_game: string | null;
  last_change: number;
  suggested_level: string;
  bot_ratings: {
    [k: string]: number;
  };
}
/**
 * What follows a player to each device. The page defines `portrait` and `preferences`.
 */
export interface Profile {
  name: string | null;
  portrait: string | null;
  preferences: {
    [k: string]: unknown;
  };
}
/**
 * An omitted field keeps its value. `preferences` is replaced as a whole.
 */
export interface ProfileUpdate {
  name?: string;
  portrait?: string | null;
  preferences?: {
    [k: string]: unknown;
  };
}
/**
 * A card, or the cards of a pass.
 */
export interface PuzzleAnswer {
  /**
   * @maxItems 8
   */
  cards: [string, ...string[]];
}
/**
 * A puzzle of a fixed set, and the player's result in it.
 */
export interface PuzzleMark {
  id: string;
  is_correct: boolean | null;
}
/**
 * A player's progress in every set.
 */
export interface PuzzleOverview {
  rating: PuzzleRatingState | null;
  daily: PuzzleMark[];
  mistakes: MistakeCounts;
  themes: ThemeProgress[];
}
/**
 * A player's rating, from their first attempt at each built-in puzzle.
 */
export interface PuzzleRatingState {
  value: number;
  is_provisional: boolean;
}
/**
 * A player's results in the built-in puzzles of one theme.
 */
export interface ThemeProgress {
  theme:
    | "counting"
    | "ducking_queen"
    | "exits"
    | "flushing_queen"
    | "high_cards"
    | "jack"
    | "passing"
    | "score"
    | "shooting_moon"
    | "stopping_moon"
    | "voids";
  title: string;
  puzzle_count: number;
  solved_count: number;
}
/**
 * A position to answer. It holds nothing that the seat could not know.
 */
export interface PuzzleQuestion {
  id: string;
  answer_path: string;
  names: string[];
  bots: boolean[];
  position: SeatPosition;
  choices: string[][];
  note: string;
}
/**
 * The contents of a `View`. The lists of numbers are indexed by seat.
 */
export interface SeatPosition {
  seat: number;
  rules_name: string;
  rule_notes: string[];
  target: number | null;
  teams: number[];
  hand_size: number;
  passing: "across" | "hold" | "left" | "right" | "scatter";
  pass_size: number;
  recipients: number[];
  passed: string[];
  received: string[];
  hand: string[];
  hand_sizes: number[];
  reasons: {
    [k: string]: string;
  };
  tricks: FinishedTrick[];
  trick: PlayedCard[];
  captured: string[][];
  points: number[];
  totals: number[];
}
/**
 * The response to an answer.
 */
export interface PuzzleResult {
  is_correct: boolean;
  best: string[];
  theme_title: string;
  explanation: Explanation;
  /**
   * @default null
   */
  rating: PuzzleRatingState | null;
  /**
   * @default 0
   */
  rating_change: number;
  /**
   * @default ""
   */
  note: string;
}
/**
 * A set, and its next puzzle.
 */
export interface PuzzleSet {
  title: string;
  marks: PuzzleMark[];
  question: PuzzleQuestion | null;
  rating: PuzzleRatingState | null;
}
/**
 * What a `DraftRequest` amounts to, and what it needs next.
 */
export interface RecordDraft {
  stage: "hand" | "leader" | "over" | "pass" | "play" | "received";
  names: string[];
  passing: "across" | "hold" | "left" | "right" | "scatter";
  directions: ("across" | "hold" | "left" | "right" | "scatter")[];
  pack: string[];
  available: string[];
  /**
   * @default []
   */
  chosen: string[];
  /**
   * @default 0
   */
  required_count: number;
  /**
   * @default []
   */
  leaders: number[];
  /**
   * @default []
   */
  hand: string[];
  /**
   * @default null
   */
  turn: number | null;
  /**
   * @default []
   */
  tricks: FinishedTrick[];
  /**
   * @default []
   */
  trick: PlayedCard[];
  /**
   * @default null
   */
  record: string | null;
}
/**
 * A stored record.
 */
export interface RecordSummary {
  id: string;
  created: number;
  deal_count: number;
  first_deal: number;
  hand: string[];
}
/**
 * A record, in which hands may be unknown.
 */
export interface RecordUpload {
  text: string;
}
/**
 * Signs any device in, until it is replaced. The server cannot show it again.
 */
export interface RecoveryCode {
  code: string;
}
/**
 * The finished games of a table. Rows are by most wins, then lowest average total.
 */
export interface RematchTally {
  game_count: number;
  rows: RematchTallyRow[];
}
/**
 * The games of one person or bot at a table.
 */
export interface RematchTallyRow {
  name: string;
  game_count: number;
  win_count: number;
  total: number;
}
/**
 * A finished deal of one of the player's games. Only their own seat can be shared.
 */
export interface ReplayRequest {
  game: string;
  deal: number;
  seat: number;
  /**
   * @default null
   */
  plays?: number | null;
}
/**
 * The form control for one field of `Rules`.
 */
export interface RuleOptionControl {
  name: string;
  label: string;
  help: string;
  kind: "choice" | "cycle" | "number";
  values: RuleOptionValue[];
  unset: string | null;
  /**
   * @default null
   */
  min: number | null;
  /**
   * @default null
   */
  max: number | null;
}
/**
 * One value that an option may take.
 */
export interface RuleOptionValue {
  value: boolean | number | string | null;
  label: string;
  help: string;
}
/**
 * Controls under one heading.
 */
export interface RuleOptionGroup {
  label: string;
  options: RuleOptionControl[];
}
/**
 * Everything that a form for choosing rules needs.
 */
export interface RulesCatalogue {
  presets: RulesPreset[];
  groups: RuleOptionGroup[];
}
/**
 * A named set of rules.
 */
export interface RulesPreset {
  name: string;
  label: string;
  help: string;
  values: RuleValues;
}
/**
 * A set of rules as values and as sentences.
 */
export interface RulesDescription {
  name: string;
  preset: string | null;
  values: RuleValues;
  overrides: {
    [k: string]: boolean | number | string | string[] | null;
  };
  query: string;
  summary: string;
  in_force: string[];
  sections: RulesSection[];
  glossary: RulesGlossaryEntry[];
}
/**
 * One topic of the rules. `rows`, each a term and its text, precede `paragraphs`.
 */
export interface RulesSection {
  key: string;
  heading: string;
  paragraphs: string[];
  rows: [string, string][];
}
/**
 * A term of the game and its meaning.
 */
export interface RulesGlossaryEntry {
  key: string;
  term: string;
  meaning: string;
}
/**
 * A correction if the deal's id is known. Otherwise a new deal, due at `index`.
 */
export interface SaveDealRequest {
  index: number;
  outcome: DealOutcome;
}
/**
 * A deal that has been entered.
 */
export interface ScoreSheetDeal {
  id: string;
  outcome: DealOutcome;
  row: ScoreRow | null;
}
/**
 * One of the requesting player's sheets.
 */
export interface ScoreSheetListing {
  id: string;
  names: string[];
  deal_count: number;
  totals: number[];
  winners: number[];
  updated: number;
}
/**
 * A whole sheet.
 */
export interface ScoreSheetState {
  id: string;
  version: number;
  is_owner: boolean;
  club: string | null;
  link: string;
  link_advice: string | null;
  rules_name: string;
  rules_summary: string;
  rules_query: string;
  overrides: {
    [k: string]: boolean | number | string | string[] | null;
  };
  names: string[];
  first_dealer: number;
  teams: number[][];
  form: DealFormSpec;
  deals: ScoreSheetDeal[];
  upcoming: UpcomingDeal[];
  totals: number[];
  winners: number[];
}
/**
 * The dealer and the pass of a deal that has not been entered.
 */
export interface UpcomingDeal {
  dealer: number;
  passing: "across" | "hold" | "left" | "right" | "scatter";
}
/**
 * The verdicts on one seat's decisions, in order. A response omits the first `after`.
 */
export interface SeatReview {
  verdicts: DecisionVerdict[];
  /**
   * @default null
   */
  par: number | null;
  /**
   * @default false
   */
  is_complete: boolean;
}
/**
 * What the first screen needs.
 */
export interface Session {
  build: string;
  name: string | null;
  profile: Profile;
  offer_sign_in: boolean;
  levels: string[];
  default_level: string;
  tables: TableSummary[];
  /**
   * @default ["Good luck!","Well played","Ouch!","Sorry!","Stop the moon!","Good game"]
   */
  quick_phrases: string[];
  /**
   * @default 20
   */
  longest_name: number;
  /**
   * @default 200
   */
  longest_chat: number;
}
/**
 * A table at which the player has a seat: unfinished, or with friends and open to a rematch.
 */
export interface TableSummary {
  id: string;
  phase: "between" | "lobby" | "over" | "playing";
  solo: boolean;
  names: (string | null)[];
  seat: number;
  totals: number[];
  deals_played: number;
  updated: number;
  rules_name: string;
  rules_summary: string;
  practice: string | null;
}
/**
 * Who shared a deal, and their score.
 */
export interface SharedDeal {
  name: string;
  score: number;
  conditions: string;
}
/**
 * A link to a shared deal. `advice` is as in `Invitation`.
 */
export interface SharedLink {
  link: string;
  advice: string | null;
}
/**
 * The player whom a code signs in.
 */
export interface SignInPreview {
  name: string | null;
  portrait: string | null;
  game_count: number;
  is_current_player: boolean;
  merged_game_count: number;
}
/**
 * `code` is a link code, a recovery code or a sign-in link, as typed or pasted.
 */
export interface SignInRequest {
  code: string;
}
/**
 * The table's page is /t/{id}.
 */
export interface TableReference {
  id: string;
}
/**
 * A player's latest reviewed deals.
 */
export interface ThemeHistory {
  deal_count: number;
  periods: number[];
  themes: ThemeLoss[];
  pending_count: number;
}
/**
 * The standard points lost a deal to mistakes of one theme.
 */
export interface ThemeLoss {
  theme:
    | "counting"
    | "ducking_queen"
    | "exits"
    | "flushing_queen"
    | "high_cards"
    | "jack"
    | "passing"
    | "score"
    | "shooting_moon"
    | "stopping_moon"
    | "voids";
  title: string;
  lost: number;
  trend: number[];
  has_puzzles: boolean;
}
