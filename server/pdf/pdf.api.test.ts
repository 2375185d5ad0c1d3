import { readFile, writeFile } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import { PDF } from "@libpdf/core";
import { expect, test } from "vitest";
import { fromBufferPromise } from "yauzl";
import { browser } from "../testing/accounts";
import { failed, printed, run, SLOW, useCommandLine } from "../testing/command-line";
import { download, upload } from "../testing/files";
import { del, get, ok, outcome, times } from "../testing/http";
import { connectMcp } from "../testing/mcp";
import { agreeOn, pdfAt, verified } from "../testing/pdfs";
import { deal, takeSeat } from "../testing/signers";
import { addWebhook, useSharedHookedServer } from "../testing/webhooks";

const { server, receiver } = useSharedHookedServer();
const parlour = useCommandLine(server);

async function wordsIn(pdf) {
  const pages = (await PDF.load(new Uint8Array(pdf))).extractText();
  return pages
    .map(({ text }) => text)
    .join(" ")
    .replace(/\s+/g, " ");
}

async function exportOf(url) {
  const zip = await fromBufferPromise((await download(`${url}/export.zip`)).bytes);
  const entries = {};
  for await (const entry of zip.eachEntry())
    entries[entry.fileName] = await buffer(await zip.openReadStreamPromise(entry));
  return entries;
}

test("every door gives one and the same PDF, made once", { ...SLOW, tags: "postgres" }, async () => {
  const made = await deal(server, { name: "The owner's own words" });
  const { room, seller } = made;
  const inbox = receiver.inbox();
  await addWebhook(room.manageUrl, inbox, { events: ["document.agreed"] });
  expect(await outcome(get(`${room.api}/agreement.pdf`))).toBe("404 certificate_not_found");
  const file = await ok(upload(room.api, "document.md", "A plan", { token: seller.token }));
  const { pdfUrl, certificate } = await agreeOn(made, { text: "# Sale\n\nThe price is 5,000.", files: [file.id] });
  expect(pdfUrl).toBe(`${room.api}/agreement.pdf?version=1`);
  expect(await ok(made.document())).toMatchObject({ pdfUrl });
  await expect.poll(() => inbox.received()[0]?.json.data.pdf_url).toBe(pdfUrl);

  const [pdf, ...others] = await times(5, () => pdfAt(pdfUrl));
  expect(await verified(server, pdf)).toMatchObject({ jws: certificate, notAttached: [] });
  expect(await wordsIn(pdf)).toMatch(/The price is 5,000/);
  expect(await wordsIn(pdf)).not.toMatch(/owner's own/);
  const mcp = await connectMcp(server);
  const { pdf_url: linked } = await mcp.use("read_document", { room_url: room.url, pdf: true });
  others.push(await pdfAt(linked), (await exportOf(room.url))["agreement.pdf"]);
  for (const id of [room.id, room.watchId]) others.push(await pdfAt(`${server.url}/${id}/agreement.pdf`));
  const watched = await mcp.use("read_document", { room_url: room.watchId });
  expect(watched.pdf_url).not.toContain(room.id);
  others.push(await pdfAt(watched.pdf_url));
  for (const other of others) expect(other.equals(pdf)).toBe(true);

  const part = await download(pdfUrl, { range: "bytes=0-4" });
  expect([part.status, String(part.bytes)]).toEqual([206, "%PDF-"]);
  expect(part.headers.get("content-disposition")).toMatch(/^attachment; filename="?agreement-v1.pdf/);
  expect((await ok(get(`${room.api}/files`))).files).toHaveLength(1);
  expect(await outcome(get(`${room.api}/agreement.pdf?version=2`))).toBe("404 certificate_not_found");
});

test("a PDF's link opens it for an hour, and only as it was issued", async () => {
  const made = await deal(server);
  await agreeOn(made, "Agreed.");
  const { key } = await ok(browser(server).query("pdf.get", { roomId: made.room.id }));
  const [fileId, until, proof] = key.split(".");
  const open = (given) => outcome(get(`${server.url}/api/v1/pdfs/${given}`));
  expect(await open(key)).toBe("200");
  for (const wrong of ["x", `${fileId}.${until}`, `${fileId}.${until}0.${proof}`])
    expect(await open(wrong)).toBe("404 pdf_not_found");
  await server.advanceClock(3_600_001);
  expect(await open(key)).toBe("404 pdf_not_found");
});

test("a watch link gets no PDF whose text or files hold the room's id", SLOW, async () => {
  const made = await deal(server);
  const { room, seller } = made;
  const file = await ok(upload(room.api, "a.txt", Buffer.from(room.id, "utf16le"), { token: seller.token }));
  await agreeOn(made, `See ${room.id.toUpperCase()}.`);
  await agreeOn(made, { text: "See the file.", files: [file.id] });
  await agreeOn(made, "See nothing.");
  const watched = `${server.url}/${room.watchId}`;
  for (const version of [1, 2]) {
    expect(await outcome(get(`${watched}/agreement.pdf?version=${version}`))).toBe("403 pdf_withheld");
    await verified(server, await pdfAt(`${room.url}/agreement.pdf?version=${version}`));
  }
  const exported = await exportOf(watched);
  expect(Object.keys(exported).filter((name) => name.endsWith(".pdf"))).toEqual(["agreement.pdf"]);
  expect(String(exported["about-the-pdfs.txt"])).toMatch(
    /agreement-v2\.pdf is missing[^]*agreement-v1\.pdf is missing/,
  );
});

test("a party gets its PDF from a room that was deleted before anyone asked", { tags: "postgres" }, async () => {
  const made = await deal(server, { maxParticipants: 3 });
  const { room, seller, buyer } = made;
  await agreeOn(made, "The first deal.");
  const newcomer = await takeSeat(server, room, "Guarantor");
  const file = await ok(upload(room.api, "plan.txt", "A plan", { token: seller.token }));
  await ok(seller.write(1, { text: "The second deal.", files: [file.id], parties: ["Seller", "Buyer", "Guarantor"] }));
  for (const party of [seller, buyer, newcomer]) await ok(party.approve(2));
  await ok(del(room.manageUrl));
  for (const { token } of [seller, buyer]) await ok(del(`${room.api}/copy`, { token }));

  const url = `${room.api}/agreement.pdf`;
  const pdf = await pdfAt(url, newcomer.token);
  expect(await verified(server, pdf)).toMatchObject({ text: "The second deal.", notAttached: [] });
  expect(await wordsIn(pdf)).toMatch(/amendment.*version 1/);
  expect(await outcome(get(`${url}?version=1`, newcomer))).toBe("404 certificate_not_found");
  expect(await outcome(get(url))).toBe("410 room_deleted");

  const asPerson = { authorization: `Bearer ${newcomer.person.token}` };
  const { key } = await ok(browser(server).query("pdf.get", { roomId: room.id }, asPerson));
  await ok(del(`${room.api}/copy`, { token: newcomer.token }));
  expect(await outcome(get(`${server.url}/api/v1/pdfs/${key}`))).toBe("404 pdf_not_found");
});

test("the command line saves the PDF with its warnings, and verifies it", SLOW, async () => {
  const made = await deal(server);
  await agreeOn(made, "A sign that no font has: \u{31350}");
  const [path, keys, changed] = ["agreement.pdf", "jwks.json", "changed.pdf"].map(parlour.pathOf);
  expect(await parlour(["document", "pdf", made.room.url, "--output", path])).toMatchObject(printed("U+31350"));
  await writeFile(keys, (await get(`${server.url}/.well-known/jwks.json`)).text);

  const withKeys = await parlour(["verify", path, "--keys", keys]);
  expect(withKeys).toMatchObject(printed("Verified: every party approved"));
  expect(withKeys.stdout).toMatch(/Rests on the honesty of the server's operator:\n.*visible pages/);
  const fromOwnServer = await parlour(["verify", path, "--json"]);
  expect(fromOwnServer.json).toMatchObject({ verified: true, text: "A sign that no font has: \u{31350}" });

  const elsewhere = { PARLOUR_URL: "http://127.0.0.1:1" };
  const withoutKeys = await run(process.execPath, ["dist/parlour.mjs", "verify", path], { env: elsewhere });
  expect(withoutKeys).toMatchObject(failed(1, "anyone could have made"));
  expect(withoutKeys.stdout).not.toContain("Verified");

  await writeFile(changed, (await readFile(path)).with(1000, 0));
  expect(await parlour(["verify", changed, "--keys", keys])).toMatchObject(failed(1, "was changed"));
  expect(await parlour(["document", "pdf", made.room.url, "--output", changed])).toMatchObject(failed(2, "--output"));
});
