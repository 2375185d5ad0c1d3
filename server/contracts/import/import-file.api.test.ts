import { PDF } from "@libpdf/core";
import { describe, expect, it } from "vitest";
import { download, PNG, upload } from "../../testing/files";
import { get, ok, outcome, post, request } from "../../testing/http";
import { connectMcp } from "../../testing/mcp";
import { linkRoom, seatedRoom, useSharedServer } from "../../testing/rooms";
import { deal } from "../../testing/signers";
import { paragraph, run, wordFile, zipOf } from "../../testing/word-files";

const server = useSharedServer();

const CONTRACT = await wordFile(paragraph("The fee is 900.") + paragraph(run("Ask for more.", "<w:vanish/>")));
const WARNINGS = [
  "Hidden text was left out: “Ask for more.”.",
  "The original file still holds hidden text. If the room keeps it, the other parties can download it.",
];
const TEXT = "Café “Süd” pays 900 €.\nIt pays monthly.\n";
const utf16 = Buffer.from(`\uFEFF${TEXT.replaceAll("\n", "\r\n")}`, "utf16le");

const send = ({ api }, { token }, query, body, headers) =>
  request("PUT", `${api}/document?${query}`, { body, token, headers });

describe("a file as the body of PUT /document", () => {
  it("becomes a version with warnings, and the room keeps the original apart from what is approved", async () => {
    const { room, seller, document } = await deal(server);
    const written = await send(room, seller, "baseVersion=0&name=Fee%20letter.docx&note=Ours", CONTRACT);
    expect([written.status, written.body.warnings]).toEqual([201, WARNINGS]);
    const version = await ok(document());
    expect(version).toMatchObject({ text: "The fee is 900.\n", sha256: written.body.sha256, note: "Ours" });
    expect(version.files).toBeUndefined();
    const [file] = (await ok(get(`${room.api}/files`))).files;
    expect(file).toMatchObject({ id: written.body.originalId, name: "Fee letter.docx" });
    expect((await download(file.url)).bytes.equals(CONTRACT)).toBe(true);
    expect((await room.log()).at(-1).data.original).toEqual({ ...file, url: new URL(file.url).pathname });

    const again = await send(room, seller, "baseVersion=1", CONTRACT);
    expect([again.status, again.body]).toMatchObject([200, { version: 1, unchanged: true }]);
  });

  it.each([
    ["Word as JSON", CONTRACT, "application/json", "The fee is 900.\n"],
    ["Word as Markdown", CONTRACT, "text/markdown", "The fee is 900.\n"],
    ["Word as curl labels it", CONTRACT, "application/x-www-form-urlencoded", "The fee is 900.\n"],
    ["UTF-16 as Markdown", utf16, "text/markdown", TEXT],
    ["big-endian UTF-16", Buffer.from(utf16).swap16(), "text/plain", TEXT],
    ["a BOM and CRLF with no label", Buffer.from(`\uFEFF${TEXT.replaceAll("\n", "\r\n")}`), undefined, TEXT],
    ["a text that begins with a placeholder", "{{Name}} pays.", "text/plain", "{{Name}} pays."],
    ["JSON as curl labels it", '{"text":"Hi"}', "application/x-www-form-urlencoded", "Hi"],
  ])("reads %s", async (_, body, type, text) => {
    const { room, seller, document } = await deal(server);
    await ok(send(room, seller, "baseVersion=0", body, type && { "content-type": type }));
    expect((await ok(document())).text).toBe(text);
  });

  it("refuses what it cannot read, names the cause, and keeps nothing", async () => {
    const { room, seller } = await deal(server);
    const compound = Buffer.from("d0cf11e0a1b11ae1", "hex");
    for (const [body, reason, words] of [
      [compound, "415 unsupported_format", ".doc"],
      [Buffer.concat([compound, Buffer.from("EncryptedPackage", "utf16le")]), "422 file_encrypted", "password"],
      [CONTRACT.subarray(0, 300), "422 file_damaged", "broken"],
      [await zipOf({ "word/document.xml": " ".repeat(21_000_000) }), "413 file_too_complex", "unpacks"],
      [await wordFile(paragraph("")), "422 no_text_in_file", "no words"],
      [Buffer.alloc(0), "422 no_text_in_file", "empty"],
      [PNG, "415 unsupported_format", "picture"],
      [Buffer.from("Café", "latin1"), "415 unsupported_format", "UTF-8"],
      ["a".repeat(200_001), "413 file_too_complex", "200000"],
      [Buffer.alloc(10 * 2 ** 20 + 1, "a"), "413 file_too_large", "10 MiB"],
      ["'{text: Hi}'", "400 invalid_json", "not JSON"],
    ]) {
      const reply = await send(room, seller, "baseVersion=0", body);
      expect([await outcome(reply), reply.text]).toEqual([reason, expect.stringContaining(words)]);
    }
    expect(await ok(get(`${room.api}/files`))).toEqual({ files: [] });
  });

  it("reads no file for a caller who may not write", async () => {
    const { room, seller, buyer } = await deal(server);
    const broken = CONTRACT.subarray(0, 300);
    const attempt = (who, query, at = room) => outcome(send(at, who, `${query}&preview=true`, broken));
    expect(await attempt({}, "baseVersion=0")).toBe("401 token_required");
    const watching = { api: room.api.replace(room.id, room.watchId) };
    expect(await attempt(seller, "baseVersion=0", watching)).toBe("403 watch_only");
    expect(await attempt(seller, "baseVersion=3")).toBe("409 stale_version");
    await ok(buyer.leave());
    expect(await attempt(buyer, "baseVersion=0")).toMatch(/participant_left/);
    const late = await deal(server);
    await ok(post(late.room.manageUrl + "/close", {}));
    expect(await attempt(late.seller, "baseVersion=0", late.room)).toMatch(/room_closed/);
  });

  it("previews without saving, leaves the original out if asked, and answers a retry as before", async () => {
    const { room, seller } = await deal(server);
    const preview = await ok(send(room, seller, "baseVersion=0&preview=true", CONTRACT));
    expect(preview).toEqual({ text: "The fee is 900.\n", warnings: WARNINGS });
    const markdown = send(room, seller, "baseVersion=0&preview=true", TEXT, { "content-type": "text/markdown" });
    expect(await ok(markdown)).toEqual({ text: TEXT, warnings: [] });
    const write = (body) => send(room, seller, "baseVersion=0&keepOriginal=false", body, { "idempotency-key": "k" });
    const first = await ok(write(CONTRACT));
    expect(first.warnings).toEqual([WARNINGS[0]]);
    expect(await ok(write(CONTRACT))).toEqual(first);
    expect(await outcome(write(utf16))).toMatch(/idempotency_conflict/);
    expect([first.version, await ok(get(`${room.api}/files`))]).toEqual([1, { files: [] }]);
  });

  it("fills in a room's terms, and holds the agent to its mandate", async () => {
    const terms = [{ key: "fee", min: 0, max: 1000, step: 1 }];
    const room = await seatedRoom(server, { terms });
    const mandate = { fee: { want: "high", limit: 500 } };
    const { participantToken: token } = await ok(post(`${room.api}/join`, { displayName: "Seller", mandate }));
    const template = await wordFile(paragraph("Pay {{fee}}."));
    const offer = (fee) => send(room, { token }, `baseVersion=0&values={"fee":${fee}}`, template);
    expect(await outcome(offer(400))).toBe("409 past_limit");
    await ok(offer(600));
    expect((await ok(get(`${room.api}/document`))).text).toBe("Pay 600.\n");
  });
});

describe("an uploaded file", () => {
  it("becomes a version over MCP", async () => {
    const { room, seller, document } = await deal(server);
    const { id } = await ok(upload(room.api, "fee.docx", CONTRACT, { token: seller.token }));
    const { use } = await connectMcp(server);
    const asSeller = { room_url: room.api, participant_token: seller.token };
    const written = await use("write_document", { ...asSeller, base_version: 0, from_file: id });
    expect(written).toMatchObject({ version: 1, original_id: id, warnings: WARNINGS });
    expect((await ok(document())).text).toBe("The fee is 900.\n");
  });

  it("is the original of a text that corrects it", async () => {
    const { room, seller, document } = await deal(server);
    const { id } = await ok(upload(room.api, "fee.docx", CONTRACT, { token: seller.token }));
    expect(await ok(seller.write(0, { fromFile: id, text: "The fee is 950." }))).toMatchObject({ originalId: id });
    expect((await ok(document())).text).toBe("The fee is 950.");
  });
});

it("reads a PDF for a name in a link room, and the export has the original", async () => {
  const pdf = PDF.create();
  pdf.addPage().drawText("The fee is 900.", { x: 72, y: 600 });
  const room = await linkRoom(server);
  await ok(post(room.url, { author: "Ann", content: "Hi", name_password: "secret" }));
  const write = async (password) =>
    send(room, {}, "baseVersion=0&author=Ann&name=fee.pdf", await pdf.save(), { "x-name-password": password });
  expect(await outcome(write("wrong"))).toMatch(/wrong_name_password/);
  const { warnings, originalId } = await ok(write("secret"));
  expect(warnings).toEqual([expect.stringContaining("Check the result")]);
  expect((await ok(get(`${room.api}/document`))).text).toBe("The fee is 900.\n");
  expect((await download(`${room.url}/export.zip`)).bytes.includes(`files/${originalId}/fee.pdf`)).toBe(true);
});
