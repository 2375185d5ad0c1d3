import { PDF } from "@libpdf/core";
import { calculateJwkThumbprint, CompactSign, exportJWK, generateKeyPair } from "jose";
import { beforeAll, expect, test } from "vitest";
import { sha256 } from "../../testing/files";
import { pdfsig } from "../../testing/pdf-seals";
import { canRun } from "../../testing/programs";
import { PDF_LIMITS } from "../pdf.types";
import { printAgreement } from "../print-agreement";
import { addSeal } from "../seal/add-seal";
import { finishSeal } from "../seal/finish-seal";
import { newSealKey } from "../seal/new-seal-key";
import { readSealContents } from "./seal-contents";
import { verifyPdf } from "./verify-pdf";

const TEXT =
  "\uFEFF# Lease /ByteRange [0 1 2 3]\r\n\r\nThe rent is 900. [/ByteRange](https://example.com/ByteRange[0])\n";
const FILES = [
  ["document.md", "Another text"],
  ["certificate.jws", "x"],
  ["../契約 (1).txt", "/ByteRange [0 1 2 3]"],
  ["empty.txt", ""],
].map(([name, words]) => ({ name, bytes: Buffer.from(words), type: "text/plain" }));

/** Whoever has a signing key and a seal's key, as a server has. */
async function newIssuer() {
  const jwk = await exportJWK((await generateKeyPair("EdDSA", { extractable: true })).privateKey);
  const key = { ...jwk, kid: await calculateJwkThumbprint(jwk) };
  const credentials = { pem: await newSealKey() };
  const finish = async (pdf) => (await finishSeal(pdf, key, () => null), pdf);
  return {
    serverKeys: { keys: [{ ...key, d: undefined }] },
    credentials,
    finish,
    sign: (payload) =>
      new CompactSign(Buffer.from(JSON.stringify(payload)))
        .setProtectedHeader({ alg: "EdDSA", kid: key.kid })
        .sign(key),
    async print(order) {
      const usual = { roomId: crypto.randomUUID(), text: TEXT, jws, amendedJws: null, files: FILES, fontFolders: [] };
      return finish((await printAgreement({ ...usual, credentials, ...order })).pdf);
    },
  };
}

const PAYLOAD = {
  iss: "https://parlour.example",
  iat: 1_800_000_000,
  document: {
    version: 1,
    sha256: sha256(TEXT),
    values: null,
    files: FILES.map(({ name, bytes }) => ({ name, size: bytes.length, sha256: sha256(bytes) })),
  },
  parties: ["Landlord", "Tenant"].map((name) => ({
    name,
    voice: "person",
    approvedAt: "2027-01-15T08:00:00.000Z",
    credential: "seat_page",
  })),
  transcript: { through: 5, sha256: sha256("") },
};

let server, forger, jws, genuine;
beforeAll(async () => {
  [server, forger] = [await newIssuer(), await newIssuer()];
  jws = await server.sign(PAYLOAD);
  genuine = await server.print();
}, 60_000);

const problemOf = async (pdf, trusted = server) => (await verifyPdf(new Uint8Array(pdf), trusted)).problem;

test("a genuine PDF verifies, with files that have the names of its own attachments", async () => {
  expect(await verifyPdf(genuine, server)).toMatchObject({
    jws,
    payload: PAYLOAD,
    text: TEXT,
    notAttached: [],
    seal: { name: "Parlour server" },
    keyId: server.serverKeys.keys[0].kid,
    isKeyKnown: true,
  });
  const names = Array.from((await PDF.load(genuine)).getAttachments().values(), ({ filename }) => filename);
  expect(names.toSorted()).toEqual([
    "1-document.md",
    "2-certificate.jws",
    "3-.._契約 (1).txt",
    "certificate.jws",
    "document.md",
  ]);
});

test.runIf(canRun("pdfsig"))("poppler finds the whole file under a valid PAdES signature", () => {
  expect(pdfsig(genuine)).toMatch(/ETSI\.CAdES\.detached[^]*Total document signed[^]*Signature is Valid/);
});

test("without the server's keys, it is not known who made a PDF", async () => {
  const forged = await forger.print({ jws: await forger.sign(PAYLOAD) });
  expect(await verifyPdf(forged, {})).toMatchObject({ isKeyKnown: false });
  expect(await problemOf(forged)).toMatch(/None of these keys/);
});

test("a changed byte fails, in the pages and in every part of the seal", async () => {
  const { start, digits } = readSealContents(genuine);
  const used = digits.replace(/0+$/, "").length;
  const spread = (from, to, count) =>
    Array.from({ length: count }, (_, n) => from + Math.floor((n * (to - from)) / count));
  const places = [
    ...spread(0, genuine.length, 25),
    ...spread(start - 60, start + used, 120),
    ...[start - 1, start + digits.length - 1, start + digits.length, genuine.length - 1],
  ];
  for (const at of places) {
    const changed = genuine.with(at, genuine[at] === 0x31 ? 0x32 : 0x31);
    expect(await problemOf(changed, {}), `byte ${at}`).toBeDefined();
  }
  const letter = start + digits.search(/[A-F]/);
  expect(await problemOf(genuine.with(letter, genuine[letter] | 0x20)), "a digit's letter case").toMatch(/was changed/);
}, 60_000);

test("nothing may follow the seal, and nothing may be missing", async () => {
  const longer = await PDF.load(genuine);
  longer.addPage();
  const withPage = await longer.save({ incremental: true });
  for (const added of [withPage, Buffer.concat([genuine, Buffer.from("\n")])])
    expect(await problemOf(added)).toMatch(/added to the file after its seal/);
  expect(await problemOf(await addSeal(withPage, forger.credentials))).toMatch(/no Parlour server has vouched/);
  expect(await problemOf(genuine.subarray(0, -1))).toMatch(/shorter/);
  expect(await problemOf(genuine.subarray(0, 100))).toMatch(/does not end with a seal/);
});

test("other pages around a genuine certificate fail, whoever's seal they have", async () => {
  const pages = PDF.create();
  pages.addPage().drawText("The rent is 9,000.", { x: 50, y: 700 });
  pages.addAttachment("certificate.jws", Buffer.from(jws));
  pages.addAttachment("document.md", Buffer.from(TEXT));
  const unsigned = await pages.save();
  const forged = await forger.finish(new Uint8Array(await addSeal(unsigned, forger.credentials)));
  expect(await problemOf(forged)).toMatch(/None of these keys/);
  expect(await problemOf(forged, {})).toMatch(/not made with the key that signed the certificate/);

  // An operator may let another program seal any PDF with the same key, so that key alone must not be enough.
  const underSameKey = new Uint8Array(await addSeal(unsigned, server.credentials));
  expect(await problemOf(underSameKey)).toMatch(/no Parlour server has vouched/);
});

test("even the server's keys cannot attach another text or file to a certificate", async () => {
  expect(await problemOf(await server.print({ text: "The rent is 9,000." }))).toMatch(/not the text/);
  const withFile = (bytes) => server.print({ files: FILES.with(0, { ...FILES[0], bytes }) });
  expect(await problemOf(await withFile(Buffer.from("Another tExt")))).toMatch(/did not approve/);
  expect(await problemOf(await withFile(Buffer.alloc(5_000_000)))).toMatch(/attachments are not as Parlour writes/);
}, 60_000);

test("a party that is shown without the key that it is known to have fails", async () => {
  const partyKeys = [{ party: "Tenant", fingerprints: ["a".repeat(43)] }];
  expect(await problemOf(genuine, { ...server, partyKeys })).toMatch(/Tenant.* no key/);
});

test("a file that was too large to attach is named in a warning, and by the verifier", async () => {
  const order = { roomId: crypto.randomUUID(), text: TEXT, jws, amendedJws: null, fontFolders: [] };
  const { pdf, warnings } = await printAgreement({ ...order, ...server, files: FILES.with(0, null) });
  expect(warnings).toContainEqual(expect.stringMatching(/document\.md.* too large to attach/));
  expect((await verifyPdf(await server.finish(pdf), server)).notAttached).toEqual([PAYLOAD.document.files[0]]);
});

test("a broken or huge file gets a clear answer", async () => {
  expect(await problemOf(Buffer.alloc(0))).toBe("This is not a PDF.");
  expect(await problemOf(Buffer.from(jws))).toBe("This is not a PDF.");
  expect(await problemOf(Buffer.from("%PDF-<3080>/ByteRange [0 5 11 21]".padEnd(32)))).toBeDefined();
  expect((await verifyPdf(new Uint8Array(PDF_LIMITS.bytes + 1), server)).problem).toMatch(/over 128 MiB/);
});
