import { decodeJwt } from "jose";
import { agreementIdOf } from "../keys/agreement-id";
import { HIDDEN_ID, statementOf, type StatementFacts } from "../keys/statement";
import { masked } from "../room/access/watch-mask";
import type { RoomState } from "../room/room-state";
import type { CertificatePayload } from "./document.types";
import { summaryOf } from "./parties";
import type { StoredVersion, VersionFacts } from "./versions";

/** Hides the room's ids, even within a name: anyone may be shown a certificate, and an id would let them in. */
export function withoutIds<Value>({ id, watchId }: RoomState, value: Value): Value {
  return [id, watchId].reduce((hidden, each) => masked({ id: each, watchId: HIDDEN_ID }, hidden), value);
}

/** The fields that a statement and a certificate begin with. Until a seat has a key, the origin is the request's. */
export function issuedIn(room: RoomState, origin: string): Pick<StatementFacts, "iss" | "agreementId" | "test"> {
  return { iss: room.statementOrigin ?? origin, agreementId: agreementIdOf(room.id), test: room.isTest || undefined };
}

/** What the parties of a version would sign now. */
export function openStatementOf(room: RoomState, facts: VersionFacts, origin: string): string {
  const { version, sha256, values, files = [], parties } = summaryOf(room, facts);
  const document = { version, sha256, values, files };
  return statementOf(withoutIds(room, { ...issuedIn(room, origin), document, parties }));
}

/** The statement of an agreed version, which never changes. Certificates of earlier releases have no agreement id. */
export function certifiedStatementOf(roomId: string, certificate: string): string {
  return statementOf({ agreementId: agreementIdOf(roomId), ...decodeJwt<CertificatePayload>(certificate) });
}

export function statementFor(room: RoomState, stored: StoredVersion, origin: string): string {
  return stored.certificate ? certifiedStatementOf(room.id, stored.certificate) : openStatementOf(room, stored, origin);
}
