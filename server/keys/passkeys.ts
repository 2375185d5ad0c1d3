import type { PublicKeyCredentialCreationOptionsJSON } from "@simplewebauthn/server";
import { base64url } from "jose";
import { Refusal } from "../platform/refusal";
import { visitorOf, type RoomRef } from "../room/access/access";
import { openRoom } from "../room/access/open-room";
import { unlockTokenFor } from "../room/access/seat-locks";
import { changeRoom } from "../room/changes/change-room";
import { refuseIfClosed } from "../room/changes/close-room";
import type { Participant } from "../room/room-state";
import type { Context } from "../room/trpc";
import type { PasskeyInput } from "./key.inputs";
import type { PublicJwk } from "./key.types";
import { changeKey, keyColumnsOf, removeKey } from "./seat-key";

type PasskeyOptions = Omit<PublicKeyCredentialCreationOptionsJSON, "extensions">;

// The WebAuthn library is loaded on first use, because it would slow every start of the server.

/** ES256 and RS256, by their COSE numbers. Every authenticator has one of them, and every browser can verify both. */
const ALGORITHMS = [-7, -257];

/** The challenge ties a new passkey to one seat and to the key that it replaces, so the server need not store it. */
const challengeFor = ({ services }: Context, { id, keyFingerprint }: Participant): string =>
  services.keyring.hash(`new passkey ${id} ${keyFingerprint ?? ""}`);

export async function passkeyOptions(context: Context, ref: RoomRef): Promise<PasskeyOptions> {
  const { room, participant: seat } = await openRoom(context.services, visitorOf(context, ref), "changeLink");
  refuseIfClosed(room);
  const { generateRegistrationOptions } = await import("@simplewebauthn/server");
  // The library picks a random user id, so that a new passkey never overwrites one that the seat still has.
  return generateRegistrationOptions({
    rpName: "Parlour",
    rpID: new URL(context.origin).hostname,
    userName: `${seat.name} in ${room.name}`,
    userDisplayName: seat.name,
    challenge: challengeFor(context, seat),
    supportedAlgorithmIDs: ALGORITHMS,
  });
}

/** Returns the public key of a passkey that was just made for this seat. */
async function registeredKey(context: Context, seat: Participant, made: PasskeyInput["response"]): Promise<PublicJwk> {
  const { verifyRegistrationResponse } = await import("@simplewebauthn/server");
  const { cose, decodeCredentialPublicKey } = await import("@simplewebauthn/server/helpers");
  const result = await verifyRegistrationResponse({
    response: { ...made, rawId: made.id, type: "public-key", clientExtensionResults: {} },
    expectedChallenge: base64url.encode(challengeFor(context, seat)),
    expectedOrigin: context.origin,
    expectedRPID: new URL(context.origin).hostname,
    requireUserVerification: false,
    supportedAlgorithmIDs: ALGORITHMS,
  }).catch(() => null);
  const key = result?.verified ? decodeCredentialPublicKey(result.registrationInfo.credential.publicKey) : undefined;
  const encoded = (part?: Uint8Array): string => base64url.encode(part ?? "");
  const { x, y, n, e } = cose.COSEKEYS;
  if (key && cose.isCOSEPublicKeyEC2(key))
    return { kty: "EC", crv: "P-256", x: encoded(key.get(x)), y: encoded(key.get(y)) };
  if (key && cose.isCOSEPublicKeyRSA(key)) return { kty: "RSA", n: encoded(key.get(n)), e: encoded(key.get(e)) };
  throw new Refusal("invalid_passkey", `This passkey was not made for this seat at ${context.origin}.`);
}

interface AddedPasskey {
  fingerprint: string;
  unlockToken: string;
}

/** Makes a passkey the seat's key. Only its person can sign with it, so its agent only recommends from now on. */
export async function addPasskey(context: Context, { response, ...ref }: PasskeyInput): Promise<AddedPasskey> {
  const { services } = context;
  const visitor = visitorOf(context, ref);
  const { participant } = await openRoom(services, visitor, "changeLink");
  const key = await keyColumnsOf(await registeredKey(context, participant, response), response.id);
  return changeRoom(services, visitor, "changeLink", async ({ tx, draft, access: { participant: seat } }) => {
    await changeKey(context, { tx, draft }, seat, key);
    draft.updateParticipant(seat, { personApproves: true });
    const fingerprint = key.keyFingerprint;
    // The passkey locks the seat, and the browser that made it need not show again that it holds it.
    return {
      fingerprint,
      unlockToken: unlockTokenFor(services.keyring, { seatId: seat.id, lock: `passkey ${fingerprint}` }),
    };
  });
}

/** The seat's person removes its key, whether that is a lost passkey or their agent's. */
export function removeSeatsKey(context: Context, ref: RoomRef): Promise<void> {
  return changeRoom(context.services, visitorOf(context, ref), "changeLink", ({ draft, access }) => {
    refuseIfClosed(draft.room);
    removeKey(draft, access.participant);
  });
}
