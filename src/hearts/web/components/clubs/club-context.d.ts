import type { ClubRequest, ClubState } from "../../protocol.js";
import type { ComponentChildren } from "../../view/index.js";

/** The props of every panel on a club's screen. */
export interface ClubContext {
  /** The club's API path. */
  path: string;
  /** A new object whenever anything in the club has changed. */
  club: ClubState;
  isOrganiser: boolean;
  /** The id of the season to show, or "" for all. */
  season: string;
  seasonSelect: ComponentChildren;
  /** Resolves once `club` has been loaded again. */
  sendCommand(command: ClubRequest["command"]): Promise<void>;
}
