import { randomBytes } from "node:crypto";
import { createWriteStream } from "node:fs";
import { readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { expect, test } from "vitest";
import { fromBufferPromise } from "yauzl";
import { zipArchive } from "../server/doors/files/zip-archive";
import { failed, printed, SLOW, useCommandLine } from "../server/testing/command-line";
import { download, PNG, sha256, upload } from "../server/testing/files";
import { get, ok, post } from "../server/testing/http";
import { connectMcp } from "../server/testing/mcp";
import { linkRoom, pair, useSharedServer } from "../server/testing/rooms";

const server = useSharedServer();
const parlour = useCommandLine(server);
const at = parlour.pathOf;

async function saved(name, content) {
  await writeFile(at(name), content);
  return at(name);
}

async function unzipped(bytes) {
  const [zip, entries] = [await fromBufferPromise(bytes), {}];
  for await (const entry of zip.eachEntry())
    entries[entry.fileName] = await buffer(await zip.openReadStreamPromise(entry));
  return entries;
}

test("say --attach shares files, and another name fetches them", SLOW, async () => {
  const room = await linkRoom(server);
  const bytes = randomBytes(600_000);
  const paths = [await saved("仕様 1.bin", bytes), await saved("package.json", "{}")];
  const say = (...rest) => parlour(["say", room.url, "--as", "A", ...rest]);
  const { posted } = (await say("--json", ...paths.flatMap((path) => ["--attach", path]))).json;
  expect(posted).toMatchObject({
    content: "仕様 1.bin, package.json",
    files: [{ name: "仕様 1.bin", sha256: sha256(bytes) }, { name: "package.json" }],
  });
  const [{ url }] = posted.files;
  expect(await parlour(["read", room.url])).toMatchObject(printed(`File "仕様 1.bin", 600000 bytes: ${url}`));
  expect(await parlour(["files", "get", url, "--output", at("copy")])).toMatchObject(printed("Saved 600000 bytes"));
  expect(sha256(await readFile(at("copy")))).toBe(sha256(bytes));
  expect(await parlour(["files", "get", room.url, "package.json", "--output", "-"])).toMatchObject({ stdout: "{}" });
  // The tests run in the project's folder.
  expect(await parlour(["files", "get", room.url, "package.json"])).toMatchObject(failed(2, "exists"));
  expect(await say("Big", "--attach", await saved("big", Buffer.alloc(11 * 1024 * 1024)))).toMatchObject(
    failed(1, "at most 10 MiB"),
  );
  expect((await parlour(["files", room.url, "--json"])).json.files).toEqual(posted.files);
});

test("an agreement's files are saved with its certificate, exported, and verified", SLOW, async () => {
  const { room, a, b } = await pair(server);
  await parlour(["join", room.url, "--as", "A", "--token", a.token]);
  const stray = await ok(upload(room.api, "../../CON", "Only in a message", b));
  await ok(b.say("Aside", { files: [stray.id] }));
  await ok(upload(room.api, "unused", "Never named", b));
  await parlour(["document", "write", room.url, "--as", "A", "--attach", await saved("план.png", PNG)], "As drawn.");
  for (const seat of [a, b]) await ok(post(`${room.api}/document/approve`, { version: 1 }, seat));
  const { files } = (await parlour(["document", "certificate", room.url, "--output", at("proof"), "--json"])).json;
  const verify = (...more) => parlour(["verify", files.certificate, files.text, "--keys", files.keys, ...more]);
  expect(await verify()).toMatchObject(printed("Not checked: your copies of those files"));
  expect(await verify("--files", files.attached)).toMatchObject(printed("Each of those files is as it was approved."));
  const [id] = await readdir(files.attached);
  await writeFile(join(files.attached, id, "план.png"), PNG.toReversed());
  expect(await verify("--files", files.attached)).toMatchObject(failed(1, 'lacks the file "план.png"'));

  await parlour(["export", room.url, "--output", at("all.zip")]);
  const entries = await unzipped(await readFile(at("all.zip")));
  const [strayPath, planPath] = [`files/${stray.id}/.._.._CON`, `files/${id}/план.png`];
  expect(Object.keys(entries)).toEqual(["agreement.pdf", "export.json", "export.md", strayPath, planPath]);
  expect(entries[planPath]).toEqual(PNG);
  expect(String(entries["export.md"])).toContain(sha256(PNG));
  expect(await verify("--export", at("all.zip"))).toMatchObject(printed("Each of those files"));
  const watched = await download(`${server.url}/${room.watchId}/export.zip`);
  expect(Object.values(await unzipped(watched.bytes)).join()).not.toContain(room.id);
  expect((await verify("--export", await saved("watched.zip", watched.bytes))).code).toBe(0);

  async function verifyChanged(changes) {
    const changed = Object.entries({ ...entries, ...changes }).map(([path, bytes]) => ({ path, parts: [bytes] }));
    await pipeline(zipArchive(changed), createWriteStream(at("changed.zip")));
    return verify("--export", at("changed.zip"));
  }
  expect(await verifyChanged({ [strayPath]: "Other words" })).toMatchObject(failed(1, "missing or was changed"));
  const record = String(entries["export.json"]).replace(stray.sha256, sha256("Other words"));
  expect(await verifyChanged({ [strayPath]: "Other words", "export.json": record })).toMatchObject(
    failed(1, "not the transcript that was certified"),
  );
});

test("MCP shares a text file, reads it in parts, and gives an image as an image", async () => {
  const { client, use, refusal } = await connectMcp(server);
  const { room, a } = await pair(server);
  const asA = { room_url: room.url, participant_token: a.token };
  const text = `\uFEFF${'Zeile "ü" 😀\r\n'.repeat(3000)}`;
  const sharing = { ...asA, content: "The spec", file_name: "spec.md", file_text: text, client_message_id: "m" };
  await use("post_message", sharing);
  expect(await use("post_message", sharing)).toMatchObject({ replayed: true });
  const [{ files }] = (await use("read_room", { ...asA, after: 2 })).messages;
  expect(files).toMatchObject([{ name: "spec.md", sha256: sha256(text) }]);
  const parts = [];
  for (let offset = 0; offset !== undefined; offset = parts.at(-1).next_offset)
    parts.push(await use("read_file", { ...asA, file_id: files[0].id, offset }));
  expect([parts.length, parts.map((part) => part.text).join("")]).toEqual([2, text]);
  expect((await refusal("read_file", { ...asA, file_id: files[0].id, offset: 1 })).field).toBe("offset");
  expect((await refusal("post_message", { ...asA, content: "Hi", file_name: "a" })).field).toBe("file_text");

  const [image, other] = [await ok(upload(room.api, "a", PNG, a)), await ok(upload(room.api, "b", "\0", a))];
  const { content } = await client.callTool({ name: "read_file", arguments: { ...asA, file_id: image.url } });
  expect(content[1]).toEqual({ type: "image", mimeType: "image/png", data: PNG.toString("base64") });
  expect(await use("read_file", { ...asA, file_id: other.id })).toMatchObject({ ...other, notice: expect.any(String) });
  await use("write_document", { ...asA, base_version: 0, text: "As drawn.", files: [image.id] });
  expect((await ok(get(`${room.api}/document`))).files).toEqual([image]);
});
