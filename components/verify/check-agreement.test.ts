import { CompactSign, exportJWK, generateKeyPair } from "jose";
import { expect, test } from "vitest";
import { sha256Of } from "@/server/documents/verify";
import { bytesOf, checkAgreement } from "./check-agreement";

const { privateKey, publicKey } = await generateKeyPair("EdDSA");
const KEYS = JSON.stringify({ keys: [await exportJWK(publicKey)] });

async function certify(text) {
  const document = { version: 1, sha256: await sha256Of(bytesOf(text)), values: null, files: [] };
  const payload = { iss: "https://example.com", iat: 1, document, parties: [], transcript: { through: 1, sha256: "" } };
  return new CompactSign(bytesOf(JSON.stringify(payload))).setProtectedHeader({ alg: "EdDSA" }).sign(privateKey);
}

const check = (certificate, text, keys = KEYS) =>
  checkAgreement({ certificate: bytesOf(certificate), text: bytesOf(text), keys: bytesOf(keys) });

test.each([
  ["a\nb", "a\r\nb", ["end in CRLF, and"]],
  ["a\r\nb\r\n", "a\nb", ["end in LF, and", "lacks the newline"]],
  ["a\nb", "\uFEFFa\r\nb\r\n", ["end in CRLF, and", "starts with a byte order mark", "has a newline"]],
  ["\uFEFFa", "a", ["lacks the byte order mark"]],
  ["a\nb", "a\r\nc", []],
])("%j is not %j, and the slips between them are named", async (certified, given, slips) => {
  expect(await check(await certify(certified), given)).toMatchObject({
    outcome: "other_text",
    slips: slips.map((slip) => expect.stringContaining(slip)),
  });
});

test("a certificate is read wrapped, after a BOM, or as the whole saved reply", async () => {
  const text = "\uFEFF賃料\r\n";
  const jws = await certify(text);
  const verified = { outcome: "verified", text };
  expect(await check(`\uFEFF${jws.replace(/.{72}/g, "$&\r\n")}\n`, text, `\uFEFF${KEYS}`)).toMatchObject(verified);
  expect(await check(JSON.stringify({ jws, text }), "")).toMatchObject(verified);
  expect(await check(JSON.stringify({ jws, text }), "other")).toMatchObject({ outcome: "other_text" });
  expect(await check(jws, "")).toMatchObject({ problem: expect.stringContaining("Add the text") });
  expect(await check(jws, text, "[]")).toMatchObject({ problem: expect.stringContaining("not a JWKS") });
});
