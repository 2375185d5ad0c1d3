import { createHash } from "node:crypto";
import { writeFile } from "node:fs/promises";
import { CompactSign, decodeJwt } from "jose";
import { expect, test } from "vitest";
import { signingKey } from "../../server/documents/signing-keys";
import { checkSignatures } from "../../server/keys/check-signatures";
import { readFingerprint } from "../../server/keys/known-keys";
import { statementOf } from "../../server/keys/statement";
import { Keyring } from "../../server/platform/secrets/keyring";
import { generatedKey } from "../../server/platform/secrets/open-keyring";
import { failed, printed, SLOW, useCommandLine } from "../../server/testing/command-line";
import { get, ok } from "../../server/testing/http";
import { addPasskey, keyedSeat, newKey, statementIn } from "../../server/testing/own-keys";
import { seatedRoom, useServer } from "../../server/testing/rooms";
import { holderOf, takeSeat } from "../../server/testing/signers";

// The operator here has the database and the server's keys. Everything that it forges bears the server's true signature.

const server = useServer();
const parlour = useCommandLine(server);

const TEXT = "The buyer pays 5,000.";
const FORGED_TEXT = "The buyer pays 9,000.";
const sha256Of = (text) => createHash("sha256").update(text).digest("hex");
const certificateOf = (room) => ok(get(`${room.api}/certificate`));

async function saved(name, content) {
  await writeFile(parlour.pathOf(name), content);
  return parlour.pathOf(name);
}

async function verify(proof, known) {
  const jwks = await saved("jwks.json", await (await fetch(`${server.url}/.well-known/jwks.json`)).text());
  const fingerprints = known.flatMap((each) => ["--fingerprint", each]);
  return parlour(["verify", await saved("proof.json", JSON.stringify(proof)), "--keys", jwks, ...fingerprints]);
}

test("a verifier who knows the fingerprints catches a forged approval, text and key", SLOW, async () => {
  const [sellersKey, buyersKey, operatorsKey] = [await newKey(), await newKey(), await newKey()];
  const known = [`Seller=${sellersKey.fingerprint}`, `Buyer=${buyersKey.fingerprint}`];
  async function drafted() {
    const room = await seatedRoom(server);
    const seller = await keyedSeat(server, room, "Seller", { key: sellersKey });
    const buyer = await keyedSeat(server, room, "Buyer", { key: buyersKey });
    await ok(seller.write(0, TEXT));
    return { room, seller, buyer };
  }
  const [honest, approval, text, key] = [await drafted(), await drafted(), await drafted(), await drafted()];
  for (const party of [honest.seller, honest.buyer, text.buyer]) await ok(party.sign(1));

  let serversKey;
  await server.restart({
    async whileStopped({ prisma }) {
      const keyring = new Keyring(server.env.SECRET_KEY ?? generatedKey(server.env.DATA_DIR));
      serversKey = await signingKey(prisma, keyring);
      const takeOver = ({ buyer }, publicKey, keyFingerprint) =>
        prisma.participant.update({
          where: { id: buyer.id },
          data: { tokenHash: keyring.hash("pt_operator"), publicKey, keyFingerprint },
        });
      await takeOver(approval, null, null);
      await takeOver(key, JSON.stringify(operatorsKey.jwk), operatorsKey.fingerprint);
      const data = { text: FORGED_TEXT, sha256: sha256Of(FORGED_TEXT) };
      await prisma.documentVersion.updateMany({ where: { roomId: text.room.id }, data });
    },
  });
  await ok(holderOf(approval.room, "pt_operator").approve(1));
  await ok(
    holderOf(key.room, "pt_operator").approve(1, { signature: await operatorsKey.sign(await statementIn(key.room)) }),
  );
  for (const { seller } of [approval, text, key]) await ok(seller.sign(1));

  expect(await verify(await certificateOf(honest.room), known)).toMatchObject(printed("whatever the operator did"));
  for (const [{ room }, words] of [
    [approval, '"Buyer" is shown with no key'],
    [text, 'The signature of "Buyer" was not made with its key'],
    [key, `"Buyer" is shown under the key ${operatorsKey.fingerprint}`],
  ]) {
    const { code, stderr } = await verify(await certificateOf(room), known);
    expect({ code, stderr }).toMatchObject(failed(1, words));
  }
  // Without the fingerprints a forged key cannot be seen, and the verifier says so.
  expect((await verify(await certificateOf(key.room), [])).stdout).toMatch(
    /"Buyer": .* rests on the operator's honesty/,
  );

  // The operator need not use the server at all, since it can sign any payload.
  const payload = decodeJwt((await certificateOf(honest.room)).jws);
  payload.document.sha256 = sha256Of(FORGED_TEXT);
  const header = { alg: "EdDSA", kid: serversKey.kid };
  const jws = await new CompactSign(Buffer.from(JSON.stringify(payload))).setProtectedHeader(header).sign(serversKey);
  expect(await verify({ jws, text: FORGED_TEXT }, [])).toMatchObject(failed(1, "signed something else"));
});

test("no rewriting of a certificate gets past the fingerprints, with or without their names", async () => {
  const [sellersKey, operatorsKey] = [await newKey(), await newKey()];
  async function seated(passkey) {
    const room = await seatedRoom(server);
    const seller = await keyedSeat(server, room, "Seller", { key: sellersKey });
    const buyer = await addPasskey(server, room, await takeSeat(server, room, "Buyer"), passkey);
    async function agree(version) {
      await ok(seller.write(version - 1, TEXT));
      await ok(seller.sign(version));
      return decodeJwt((await ok(buyer.approve(version))).certificate);
    }
    return { buyer, agree };
  }
  const { buyer, agree } = await seated();
  const [earlier, genuine] = [await agree(1), await agree(2)];
  const elsewhere = await seated(buyer);
  await elsewhere.agree(1);
  const sameButForRoom = await elsewhere.agree(2);

  const strip = (party) => Object.assign(party, { key: undefined, fingerprint: undefined, signature: undefined });
  async function signAsOperator(forged, party) {
    Object.assign(party, { key: operatorsKey.jwk, fingerprint: operatorsKey.fingerprint });
    party.signature = await operatorsKey.sign(statementOf(forged));
  }
  const forgeries = {
    "another text": ({ document }) => (document.sha256 = sha256Of(FORGED_TEXT)),
    "other values": ({ document }) => (document.values = { price: 9000 }),
    "another file": ({ document }) => document.files.push({ name: "a.pdf", size: 1, sha256: sha256Of("") }),
    "another server": (forged) => (forged.iss = "https://other.example"),
    "another party": ({ parties }) => parties.push({ name: "Guarantor" }),
    "a party left out": ({ parties }) => parties.pop(),
    "a stripped signature": ({ parties }) => delete parties[1].signature,
    "a stripped key": ({ parties }) => strip(parties[1]),
    "all keys stripped": ({ parties }) => parties.forEach(strip),
    "swapped names": ({ parties }) => ([parties[0].name, parties[1].name] = ["Buyer", "Seller"]),
    "another version's signature": ({ parties }) => (parties[1].signature = earlier.parties[1].signature),
    "another version's signatures": (forged) => (forged.parties = earlier.parties),
    "another room's signatures": (forged) => (forged.parties = sameButForRoom.parties),
    "another party's signature": ({ parties }) => (parties[1].signature = parties[0].signature),
    "the operator's key": (forged) => signAsOperator(forged, forged.parties[1]),
    async "the operator's key under the party's fingerprint"(forged) {
      Object.assign(forged.parties[1], {
        key: operatorsKey.jwk,
        signature: await operatorsKey.sign(statementOf(forged)),
      });
    },
  };
  for (const names of [
    ["Seller=", "Buyer="],
    ["", ""],
  ]) {
    const known = [sellersKey, buyer].map(({ fingerprint }, at) => readFingerprint(names[at] + fingerprint));
    expect((await checkSignatures(genuine, known)).problems).toEqual([]);
    for (const [name, forge] of Object.entries(forgeries)) {
      const forged = structuredClone(genuine);
      await forge(forged);
      expect((await checkSignatures(forged, known)).problems, name).not.toEqual([]);
    }
  }
});
