import { describe, expect, test } from "vitest";
import { newKey, newPasskey } from "../testing/own-keys";
import { checkSignatures } from "./check-signatures";
import { approvalChallengeOf, browserChallengeOf } from "./digests";
import { agentsKey } from "./key.inputs";
import { readFingerprint, readPublishedKeys } from "./known-keys";
import { isStatementOf, statementOf } from "./statement";
import { verifyAssertion, verifySignature } from "./verify-signature";

const ID = "0f8fad5b-d9cb-469f-a165-70867728950e";
const factsWith = (...parties) => ({
  iss: "https://parlour.example",
  agreementId: "a1",
  document: {
    version: 2,
    sha256: "ab",
    values: { rent: 5, day: "1 May" },
    files: [{ name: "a", size: 1, sha256: "c" }],
  },
  parties,
});

describe("the statement", () => {
  test("keeps the form that stored signatures depend on", () => {
    expect(statementOf(factsWith({ name: "Å", fingerprint: "f" }, { name: "B" }))).toBe(
      '{"agreementId":"a1","files":[{"name":"a","sha256":"c","size":1}],"origin":"https://parlour.example","parties":[{"fingerprint":"f","name":"Å"},{"fingerprint":null,"name":"B"}],"sha256":"ab","test":false,"type":"parlour-approval-1","values":{"day":"1 May","rent":5},"version":2}',
    );
  });

  test.each([
    [`in ${ID}`, "in [room]", true],
    [ID.replaceAll("-", "").toUpperCase(), "[room]", true],
    ["[room]", "[room]", true],
    ["Buyer", "[room]", false],
    [`${ID} Ltd`, "[room]", false],
  ])("with the name %j is matched by one with %j: %s", (own, stated, matches) => {
    expect(isStatementOf(statementOf(factsWith({ name: stated })), factsWith({ name: own }))).toBe(matches);
  });
});

describe("a passkey", () => {
  test("is verified whatever the lengths of its signature's integers", async () => {
    const passkey = newPasskey("https://parlour.example");
    // One integer in 256 is short, and every second one has a leading zero.
    for (let round = 0; round < 600; round++)
      expect(await verifySignature(passkey.jwk, passkey.sign(`${round}`), `${round}`)).toBe("valid");
  });

  test.each(["ec", "rsa"])(
    "of the type %s approves only with its person present, and only its statement",
    async (type) => {
      const { jwk, answer, sign } = newPasskey("https://parlour.example", type);
      const challenge = await approvalChallengeOf("words");
      const verdicts = [
        sign("words"),
        sign("other words"),
        answer(browserChallengeOf(challenge)),
        answer(challenge, { flags: 0 }),
        answer(challenge, { type: "webauthn.create" }),
        newPasskey("https://parlour.example", type).sign("words"),
        { ...sign("words"), signature: "AAAA" },
      ].map((signature) => verifySignature(jwk, signature, "words"));
      expect(await Promise.all(verdicts)).toEqual(["valid", "other_words", "other_words", ...Array(4).fill("invalid")]);
      expect(await verifyAssertion(jwk, sign("words"), browserChallengeOf("words"))).toBe("other_words");
    },
  );
});

test.each([
  ["the identity", `01${"00".repeat(31)}`],
  ["a point of order 2", `ec${"ff".repeat(30)}7f`],
  ["a point of order 4", "00".repeat(32)],
  ["a point of order 8", "26e8958fc2b227b045c3f489f2ef98f0d5dfac05d3c63339b13802886d53fc05"],
  ["the identity, spelled otherwise", `ee${"ff".repeat(30)}7f`],
])("%s is refused as a key", (_, hex) => {
  const key = { kty: "OKP", crv: "Ed25519", x: Buffer.from(hex, "hex").toString("base64url") };
  expect(agentsKey.safeParse(key).error.issues).toMatchObject([{ message: expect.stringContaining("weak") }]);
});

describe("known keys", async () => {
  const [a, b, spare] = [await newKey(), await newKey(), await newKey()];
  const facts = factsWith(
    { name: "A=1", domain: "a.example", key: a.jwk, fingerprint: a.fingerprint },
    { name: "B", key: b.jwk, fingerprint: b.fingerprint },
    { name: "C" },
  );
  for (const [at, key] of [a, b].entries()) facts.parties[at].signature = await key.sign(statementOf(facts));
  const published = (keys, party) =>
    readPublishedKeys(`\uFEFF${JSON.stringify({ domain: "A.example", keys: keys.map(({ jwk }) => jwk) })}`, party);
  const check = (...known) => checkSignatures(facts, known);
  const resting = async (...known) => (await check(...known)).parties.map(({ restsOnOperator }) => restsOnOperator);

  test("free only their own party from the operator's honesty", async () => {
    expect(await resting()).toEqual([true, true, true]);
    expect(await resting(readFingerprint(` a=1 = ${a.fingerprint}=\r`))).toEqual([false, true, true]);
    expect(await resting(readFingerprint(b.fingerprint))).toEqual([true, false, true]);
    expect(await resting(await published([spare, a, b]))).toEqual([false, true, true]);
    expect((await check()).parties[0].finding).toContain("https://a.example/.well-known/parlour-keys.json");
  });

  test("fail a certificate that does not bear them out", async () => {
    const problemWith = async (known) => (await check(known)).problems.join();
    expect(await problemWith(readFingerprint(spare.fingerprint))).toMatch(/^No party signed with/);
    expect(await problemWith(readFingerprint(`B=${a.fingerprint}`))).toMatch(/^"B" is shown under the key/);
    expect(await problemWith(readFingerprint(`C=${a.fingerprint}`))).toMatch(/^"C" is shown with no key/);
    expect(await problemWith(readFingerprint(`D=${a.fingerprint}`))).toBe('No party is named "D".');
    expect(await problemWith(await published([b]))).toMatch(/^"A=1" is shown under the key/);
    expect(await problemWith(await published([a], "B"))).toMatch(/^"B" is shown under the key/);
  });

  test("are never passed over when they cannot be read", async () => {
    expect(() => readFingerprint(`B=${b.fingerprint.slice(1)}`)).toThrow("is not a fingerprint");
    await expect(published([])).rejects.toThrow("list of `keys`");
  });
});
