// Releases up to 33ac4e3 stored a system line as a sentence, with no `data`. Their certificates and exports have to
// verify for ever, so this file reads those sentences as they were worded then, whatever the server says today.
import { nameKeyOf, quoted } from "../../server/platform/names";
import { showValue } from "../../server/room/terms/term-text";
import type { Act } from "./acts";
import { isSameJson, type ExportedLine, type ExportedVersion, type SavedExport } from "./saved-export";

/** A sentence about a party begins with its quoted name, so no name can supply the rest. */
const ABOUT_PARTY = /^(?:The agent of )?("(?:[^"\\]|\\.)*")(?: [a-z ]+ version (\d+))?/;
const AGREED = /agreed on version (\d+)\.$/;
const WRITTEN_WITHOUT_DIGEST = /^The agent of "(?:[^"\\]|\\.)*" wrote version \d+ of the document\.$/;

/** An app's room from before there were certificates has this line for a version, which holds no digest. */
export function isWrittenWithoutDigest({ role, event, data, content }: ExportedLine): boolean {
  return role === "system" && !event && data === undefined && WRITTEN_WITHOUT_DIGEST.test(content);
}

function nameIn({ content }: ExportedLine): string | undefined {
  try {
    return JSON.parse(ABOUT_PARTY.exec(content)?.[1] ?? "") as string;
  } catch {
    return undefined;
  }
}

/**
 * A party that took over a freed name is listed as `Buyer (holder 2 of this name)`, but the sentences of a version and
 * of a withdrawal give the bare name. Only a name's newest holder can act, and the earlier lines tell which that is:
 * each removal ended a holder, and each leaving may have.
 */
function holdersMeantBy(name: string, line: ExportedLine, lines: ExportedLine[]): string[] {
  const departures = lines
    .slice(0, lines.indexOf(line))
    .filter(
      ({ role, event, data }) => role === "system" && data === undefined && (event === "removed" || event === "left"),
    )
    .filter((each) => nameKeyOf(nameIn(each) ?? "") === nameKeyOf(name));
  const removals = departures.filter(({ event }) => event === "removed").length;
  const names: string[] = [];
  for (let earlier = departures.length; earlier >= removals; earlier--)
    names.push(earlier === 0 ? name : `${name} (holder ${earlier + 1} of this name)`);
  return names;
}

/** The sentence that recorded a version, after the words "wrote version N". */
function restOfSentence({ room }: SavedExport, { sha256, values, files, note }: ExportedVersion): string {
  const offer = values && room.terms?.map((term) => `${term.key} ${quoted(showValue(term, values))}`).join(", ");
  const sentences = [
    ` of the document (SHA-256 ${sha256}).`,
    offer && `Offer: ${offer}.`,
    files && `Files: ${files.map((file) => quoted(file.name)).join(", ")}.`,
    note && `Note: ${quoted(note)}`,
  ];
  return sentences.filter(Boolean).join(" ");
}

/** What a system line that has no `data` records. */
export function actInSentence(line: ExportedLine, saved: SavedExport): Act | undefined {
  const { event, content } = line;
  if (event === "agreed") return { event, version: Number(AGREED.exec(content)?.[1]) };
  const [start = "", , number] = ABOUT_PARTY.exec(content) ?? [];
  const [name, version] = [nameIn(line), Number(number)];
  if (name === undefined) return undefined;
  switch (event) {
    case "written":
      return {
        event,
        version,
        records: (stated) =>
          holdersMeantBy(name, line, saved.messages).includes(stated.author) &&
          isSameJson([stated.created_at, stated.files], [line.created_at, line.files]) &&
          content === start + restOfSentence(saved, stated),
      };
    case "approved":
      return { event, version, actor: { names: [name] } };
    case "approval_withdrawn":
      return { event, version, actor: { names: holdersMeantBy(name, line, saved.messages) } };
    default:
      return undefined;
  }
}
