import { createHash, createPublicKey, generateKeyPairSync, randomBytes, sign } from "node:crypto";
import { calculateJwkThumbprint, CompactSign } from "jose";
import { browser } from "./accounts";
import { get, ok, request } from "./http";
import { takeSeat } from "./signers";

const sha256 = (data) => createHash("sha256").update(data).digest();
const encoded = (bytes) => Buffer.from(bytes).toString("base64url");

export const statementIn = async (room, query = "") => (await ok(get(`${room.api}/document?${query}`))).statement;

export const giveKey = (room, token, publicKey) => request("PATCH", `${room.api}/me`, { json: { publicKey }, token });

export async function newKey(privateKey = generateKeyPairSync("ed25519").privateKey) {
  const jwk = createPublicKey(privateKey).export({ format: "jwk" });
  return {
    jwk,
    privateJwk: privateKey.export({ format: "jwk" }),
    fingerprint: await calculateJwkThumbprint(jwk),
    sign: (words) => new CompactSign(Buffer.from(words)).setProtectedHeader({ alg: "EdDSA" }).sign(privateKey),
  };
}

/** Takes a seat for an agent that has a key. `sign` approves a version with it. */
export async function keyedSeat(server, room, displayName, { key: given, ...fields } = {}) {
  const key = given ?? (await newKey());
  const seat = await takeSeat(server, room, displayName, { publicKey: key.jwk, ...fields });
  const sign = async (version) => seat.approve(version, { signature: await key.sign(await statementIn(room)) });
  return { ...seat, key, sign };
}

/**
 * Writes small numbers, texts, bytes and maps (as lists of entries) in CBOR. The WebAuthn library has an encoder, but
 * loading it breaks the tests that make X.509 certificates in the same process.
 */
function cborOf(value) {
  const head = (major, count) =>
    Buffer.from(
      count < 24 ? [major * 32 + count] : count < 256 ? [major * 32 + 24, count] : [major * 32 + 25, count >> 8, count],
    );
  if (typeof value === "number") return value < 0 ? head(1, -1 - value) : head(0, value);
  if (Array.isArray(value)) return Buffer.concat([head(5, value.length), ...value.flat().map(cborOf)]);
  return Buffer.concat([head(typeof value === "string" ? 3 : 2, value.length), Buffer.from(value)]);
}

/** A passkey in software, which answers as an authenticator does. */
export function newPasskey(origin, type = "ec") {
  const { publicKey, privateKey } = generateKeyPairSync(type, { namedCurve: "P-256", modulusLength: 2048 });
  const jwk = publicKey.export({ format: "jwk" });
  const id = randomBytes(16);
  const [first, second] = [jwk.x ?? jwk.n, jwk.y ?? jwk.e].map((part) => Buffer.from(part, "base64url"));
  const cose =
    type === "ec" ? { 1: 2, 3: -7, "-1": 1, "-2": first, "-3": second } : { 1: 3, 3: -257, "-1": first, "-2": second };
  const headWith = (flags) => Buffer.concat([sha256(new URL(origin).hostname), Buffer.from([flags, 0, 0, 0, 0])]);
  const clientData = (type, challenge) => Buffer.from(JSON.stringify({ type, challenge, origin }));
  function answer(challenge, { flags = 1, type = "webauthn.get" } = {}) {
    const [head, client] = [headWith(flags), clientData(type, challenge)];
    const signature = sign("sha256", Buffer.concat([head, sha256(client)]), privateKey);
    return { clientDataJSON: encoded(client), authenticatorData: encoded(head), signature: encoded(signature) };
  }
  function register(challenge) {
    const key = cborOf(Object.entries(cose).map(([label, value]) => [Number(label), value]));
    const authData = Buffer.concat([headWith(0x41), Buffer.alloc(16), Buffer.from([0, id.length]), id, key]);
    const attestation = cborOf(Object.entries({ fmt: "none", attStmt: [], authData }));
    const clientDataJSON = encoded(clientData("webauthn.create", challenge));
    return { id: encoded(id), response: { clientDataJSON, attestationObject: encoded(attestation) } };
  }
  return { jwk, answer, register, sign: (statement) => answer(encoded(sha256(statement))) };
}

/** Gives a seat a passkey from its page. `act` then calls as the browser that made it. */
export async function addPasskey(server, room, { person }, passkey = newPasskey(server.url)) {
  const [input, headers] = [{ roomId: room.id }, { authorization: `Bearer ${person.token}` }];
  const { challenge } = await ok(browser(server).query("keys.passkeyOptions", input, headers));
  const { fingerprint, unlockToken } = await ok(
    person.act("keys.addPasskey", { response: passkey.register(challenge) }),
  );
  const act = (path, more) =>
    browser(server).mutate(path, { ...input, ...more }, { ...headers, "x-parlour-unlock": unlockToken });
  const sign = async (version) =>
    act("documents.approve", { version, signature: passkey.sign(await statementIn(room)) });
  return { ...passkey, fingerprint, act, approve: sign };
}
