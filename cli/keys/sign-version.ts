import { z } from "zod";
import type { DocumentView } from "../../server/documents/document.types";
import { agreementIdOf } from "../../server/keys/agreement-id";
import { isStatementOf } from "../../server/keys/statement";
import type { MyPlace } from "../../server/news/news.types";
import { isLocalHost } from "../../server/platform/own-hosts";
import { callServer } from "../call-server";
import { EXIT, Failure } from "../failure";
import { sha256OfText, type Place } from "../place";
import { inQuotes } from "../terminal";
import { findOwnKey } from "./own-key";

export interface SignOptions {
  origin?: string;
  retry: number;
}

const notSigned = (problem: string, hint: string): Failure =>
  new Failure(EXIT.refused, { code: "not_signed", message: `Nothing was signed or approved. ${problem}`, hint });

const DISTRUST = "Tell your person, and do not approve in another way: the server may be broken or dishonest.";

const statementDiffers = (): Failure =>
  notSigned("The server's statement differs from the one that its text, files and parties give.", DISTRUST);

function originIn(statement: string): string {
  try {
    return new URL(z.object({ origin: z.string() }).parse(JSON.parse(statement)).origin).origin;
  } catch {
    throw statementDiffers();
  }
}

/** One server may be reached under several local addresses, but a statement must not name some other public server. */
function checkOrigin({ room, kept }: Place, stated: string, given: string | undefined): void {
  const known = [room.origin, kept.seatUrl, given].map((url) => URL.parse(url ?? "")?.origin);
  if (known.includes(stated) || isLocalHost(new URL(stated).hostname)) return;
  const problem = `The statement names the server ${inQuotes(stated)}, and you reached ${room.origin}.`;
  throw notSigned(problem, "If those are one server, give the first as --origin.");
}

/** Works out the statement from what was fetched, and refuses unless the server's is the same. */
function checkedStatement(place: Place, version: number, view: DocumentView, me: MyPlace, given?: string): string {
  const { text = "", statement = "", values, files = [], parties } = view;
  const { seenText } = place.kept;
  const sha256 = sha256OfText(text);
  if (seenText?.version === version && seenText.sha256 !== sha256)
    throw notSigned(`The server now gives another text for version ${version} than the one that you saw.`, DISTRUST);
  const iss = originIn(statement);
  const document = { version, sha256, values, files };
  const facts = { iss, agreementId: agreementIdOf(place.room.id), test: me.room.test, document, parties };
  if (!isStatementOf(statement, facts)) throw statementDiffers();
  checkOrigin(place, iss, given);
  return statement;
}

/** Signs a version's statement with the name's key. Returns nothing if this approval takes no signature. */
export async function signVersion(place: Place, version: number, options: SignOptions): Promise<string | undefined> {
  const { token, fingerprint: given } = place.kept;
  const key = await findOwnKey(place.name);
  if (!token || !(key ?? given)) return undefined;
  const call = { token, retry: options.retry };
  const me = await callServer<MyPlace>(`${place.room.api}/me`, call);
  const { participantId, personApproves, fingerprint } = me.participant;
  // A recommendation is never signed, because the operator could pass that signature off as an approval.
  if (personApproves || !(fingerprint ?? given)) return undefined;
  const view = await callServer<DocumentView>(`${place.room.api}/document?version=${version}`, call);
  const own = view.parties.find(({ id }) => id === participantId);
  if (!own || view.agreed) return undefined;
  if (!key || own.fingerprint !== key.fingerprint) {
    const shown = own.fingerprint ? `the key ${inQuotes(own.fingerprint)}` : "no key";
    const problem = `The server shows your seat with ${shown}, and ${key ? `yours is ${key.fingerprint}` : "you have none here"}.`;
    const hint = "Once your person has removed the seat's key on its page, run: parlour key ROOM --as NAME";
    throw notSigned(problem, hint);
  }
  return key.sign(checkedStatement(place, version, view, me, options.origin));
}
