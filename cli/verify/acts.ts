import type { ExportedVersion } from "./saved-export";

/** Who acted. A line with `data` gives an id. An older one gives the names that it can mean, the likeliest first. */
export interface Actor {
  id?: string;
  names: string[];
}

export interface Writing {
  event: "written";
  version: number;
  /** Whether an export's version is the one that this line records. */
  records: (stated: ExportedVersion) => boolean;
}

export interface Decision {
  event: "approved" | "approval_withdrawn" | "declined";
  version: number;
  actor: Actor;
}

/** What a system line says was done to a version of the document. */
export type Act = Writing | Decision | { event: "agreed"; version: number };
