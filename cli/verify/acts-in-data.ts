import { z } from "zod";
import { lookAlike } from "../../server/platform/look-alikes";
import { OWNER_NAME } from "../../server/platform/names";
import { lineData } from "../../server/room/log/line-events";
import type { Act } from "./acts";
import { expectThat, isSameJson, type ExportedLine, type ExportedParty, type ExportedVersion } from "./saved-export";

// A later release may add keys to a line's `data`, so these schemas pass over keys that they do not know.
const written = z.object(lineData.written.shape);
const decided = z.object(lineData.approved.shape);
const agreed = z.object(lineData.agreed.shape);
const joined = z.object(lineData.joined.shape);

function dataOf<Schema extends z.ZodType>(schema: Schema, { event, data }: ExportedLine): z.output<Schema> {
  const parsed = schema.safeParse(data);
  expectThat(parsed.success, `a line of the event \`${event ?? ""}\` lacks its facts`);
  return parsed.data;
}

/** A version adds this suffix to a later holder of a name. That holder's join and posts do not have it. */
const HOLDER_NUMBER = / \(holder \d+ of this name\)$/;

/** Whether a party joined after the version was written. The version's own line cannot list such a party. */
function joinedLater({ id, name }: Pick<ExportedParty, "id" | "name">, laterLines: ExportedLine[]): boolean {
  const names = [name, name.replace(HOLDER_NUMBER, "")];
  return laterLines.some((line) => {
    // In a link room, a name's first post reserves it and no line records a join.
    if (line.role === "participant") return names.some((each) => lookAlike(each, line.author));
    if (line.role !== "system" || line.event !== "joined" || line.data === undefined) return false;
    const { party } = dataOf(joined, line);
    return party.id === id && names.includes(party.name);
  });
}

function records(line: ExportedLine, laterLines: ExportedLine[], stated: ExportedVersion): boolean {
  const { party, sha256, parties, values, note } = dataOf(written, line);
  const listed = stated.parties.map(({ id, name }) => ({ id, name }));
  const newcomers = listed.filter(({ id }) => !parties.some((each) => each.id === id));
  return (
    isSameJson(
      [stated.authorId, stated.author, stated.sha256, stated.values, stated.note, stated.files, stated.created_at],
      [party?.id, party?.name ?? OWNER_NAME, sha256, values, note, line.files, line.created_at],
    ) &&
    isSameJson(
      listed.filter((each) => !newcomers.includes(each)),
      parties,
    ) &&
    newcomers.every((each) => joinedLater(each, laterLines))
  );
}

/** What a system line that has `data` records. Its sentence is never read. */
export function actInData(line: ExportedLine, lines: ExportedLine[]): Act | undefined {
  const { event } = line;
  switch (event) {
    case "written":
      return {
        event,
        version: dataOf(written, line).version,
        records: (stated) => records(line, lines.slice(lines.indexOf(line) + 1), stated),
      };
    case "approved":
    case "approval_withdrawn":
    case "declined": {
      const { version, party } = dataOf(decided, line);
      return { event, version, actor: { id: party.id, names: [party.name] } };
    }
    case "agreed":
      return { event, version: dataOf(agreed, line).version };
    default:
      return undefined;
  }
}
