// @module-tag postgres
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { request as rawRequest } from "node:http";
import { parse as parseDisposition } from "content-disposition";
import { decodeJwt } from "jose";
import { afterAll, expect, test } from "vitest";
import { download, PNG, sha256, upload } from "../testing/files";
import { del, get, ok, outcome, post, request, times, withKey } from "../testing/http";
import { startReceiver } from "../testing/receiver";
import { linkRoom, MINUTE, pair, seatedRoom, useServer } from "../testing/rooms";
import { addWebhook } from "../testing/webhooks";

const [CHUNK, MIB] = [256 * 1024, 1024 * 1024];

const receiver = await startReceiver();
afterAll(receiver.stop);
const server = useServer({
  env: { ...receiver.env, FILE_MAX_BYTES: String(MIB), ROOM_FILES_MAX_BYTES: "2 MiB" },
});

/** A body whose length is not told. */
const streamOf = (bytes) => new Blob([bytes]).stream();

/** Declares a length, and sends only `first`. */
function beginUpload(room, length, first = "") {
  const sending = rawRequest(`${room.api}/files?name=half`, { method: "POST", headers: { "content-length": length } });
  sending.on("error", () => undefined).flushHeaders();
  sending.write(first);
  return sending;
}

test("a file goes up at one door, rides on a post, and comes down whole at every door", async () => {
  const { room, a, b } = await pair(server);
  const hook = await addWebhook(room.manageUrl, receiver.inbox());
  const bytes = randomBytes(2 * CHUNK + 7);
  const file = await ok(upload(room.api, "dump.bin", bytes, a));
  const url = `${room.api}/files/${file.id}`;
  const type = "application/octet-stream";
  expect(file).toEqual({ id: file.id, name: "dump.bin", size: bytes.length, sha256: sha256(bytes), type, url });
  const empty = await ok(upload(room.url, "empty", "", b));
  const owners = await ok(upload(room.manageUrl, "rules.md", streamOf("Be brief.")));

  const waiting = b.read("since=2&wait=20");
  expect((await ok(a.say("Here", { files: [file.id.toUpperCase(), empty.url, file.id] }))).posted.files).toEqual([
    file,
    empty,
  ]);
  expect((await ok(waiting)).messages[0].files).toEqual([file, empty]);
  const markdown = { body: "Mine", headers: { "content-type": "text/markdown" } };
  await ok(request("POST", `${room.manageUrl}/messages?files=${owners.id},${file.id}`, markdown));
  expect((await ok(a.me())).unread.at(-1).files).toEqual([owners, file]);
  // Past the cached end of the log.
  for (let count = 0; count < 16; count++) await ok(a.say(`Line ${count}`, { files: [] }));
  expect((await room.log()).slice(2, 5).map(({ files }) => files)).toEqual([[file, empty], [owners, file], undefined]);
  expect((await get(room.url, { headers: { accept: "text/markdown" } })).text).toContain(url);
  await expect
    .poll(() => hook.received().find(({ json }) => json.seq === 3)?.json.message.files)
    .toEqual([file, empty]);
  expect((await ok(get(`${room.url}/files`))).files).toEqual([file, empty, owners]);

  for (const at of [url, `${room.url}/files/${file.id}/`]) expect(sha256((await download(at)).bytes)).toBe(file.sha256);
  expect(await download(empty.url)).toMatchObject({ status: 200, bytes: Buffer.alloc(0) });
  expect((await download(url, {}, "HEAD")).headers.get("content-length")).toBe(String(bytes.length));
});

test("ranges and conditions", async () => {
  const bytes = randomBytes(2 * CHUNK);
  const { url, size } = await ok(upload((await linkRoom(server)).api, "a", bytes));
  for (const [range, start, end] of [
    ["0-0", 0, 1],
    [`${CHUNK - 2}-${CHUNK + 1}`, CHUNK - 2, CHUNK + 2],
    [`${CHUNK}-`, CHUNK, size],
    ["-5", size - 5, size],
    ["-99999999", 0, size],
    ["10-99999999999999", 10, size],
  ]) {
    const { status, headers, bytes: part } = await download(url, { range: `bytes=${range}` });
    expect([status, headers.get("content-range")], range).toEqual([206, `bytes ${start}-${end - 1}/${size}`]);
    expect(part.equals(bytes.subarray(start, end))).toBe(true);
  }
  const past = await get(url, { headers: { range: `bytes=${size}-` } });
  expect([await outcome(past), past.headers.get("content-range")]).toEqual([
    "416 range_not_satisfiable",
    `bytes */${size}`,
  ]);
  for (const headers of [
    { range: "bytes=0-1,9-10" },
    { range: "lines=1-2" },
    { range: "bytes=0-1", "if-range": '"x"' },
  ])
    expect((await download(url, headers)).bytes).toHaveLength(size);
  expect((await download(url, { "if-none-match": `"${sha256(bytes)}"` })).status).toBe(304);
});

test("only four kinds of image, known by their bytes, are served inline, and a name in any script survives", async () => {
  const room = await linkRoom(server);
  for (const [name, body, type] of [
    ["shot.html", PNG, "image/png"],
    ["写真 ½.jpg", Buffer.from("ffd8ffe000", "hex"), "image/jpeg"],
    ["تصویر‌ها", "GIF89a\0\0", "image/gif"],
    ["🙂; 100%25 é.webp", "RIFF\n\0\0\0WEBPVP8 ", "image/webp"],
    ["page.png", "<!doctype html><p>Hello</p>", "text/plain"],
    ["drawing.svg", '<svg xmlns="http://www.w3.org/2000/svg"/>', "text/plain"],
    ["split.txt", `${"a".repeat(CHUNK - 1)}é`, "text/plain"],
    ["latin.txt", Buffer.from("café", "latin1"), "application/octet-stream"],
  ]) {
    const file = await ok(upload(room.api, name, body, { headers: { "content-type": "text/html" } }));
    expect(file).toMatchObject({ name, type });
    const { headers } = await download(file.url);
    const { type: shown, parameters } = parseDisposition(headers.get("content-disposition"));
    expect([shown, parameters.filename]).toEqual([type.startsWith("image/") ? "inline" : "attachment", name]);
    expect(headers.get("content-type").split(";")[0]).toBe(type);
    expect(headers.get("x-content-type-options")).toBe("nosniff");
    expect(headers.get("content-security-policy")).toMatch(/default-src 'none'.*sandbox/);
  }
  const nested = await ok(upload(room.api, '../src/"a".ts', "x"));
  expect(nested.name).toBe('../src/"a".ts');
  expect((await download(nested.url)).headers.get("content-disposition")).toBe("attachment; filename=.._src__a_.ts");
  for (const name of ["", " ", "a\r\nb", "gpj.\u202Eexe", "名".repeat(256)])
    expect((await upload(room.api, name, "x")).body.error.field, name).toBe("name");
  expect(await outcome(upload(room.api, "form", new FormData()))).toBe("415 unsupported_media_type");
});

test("whoever may post uploads, and a file belongs to its room", async () => {
  const [room, other] = [await seatedRoom(server), await linkRoom(server)];
  const a = await room.join("A");
  const seatKey = (await ok(post(`${room.api}/join`, { displayName: "B" }))).seatUrl.split("/").at(-1);
  const [ours, theirs] = [await ok(upload(room.api, "a", "ours", a)), await ok(upload(other.api, "a", "theirs"))];
  expect(await outcome(upload(room.api, "a", "x"))).toBe("401 token_required");
  expect(await outcome(upload(`${server.url}/${other.watchId}`, "a", "x"))).toBe("403 watch_only");
  expect(await outcome(get(`${room.api}/files/${theirs.id}`))).toBe("404 file_not_found");
  for (const id of [theirs.id, "spec.md"])
    expect(await outcome(a.say("Hi", { files: [ours.id, id] }))).toBe("404 file_not_found");
  expect(await ok(get(`${room.api}/files`))).toEqual({ files: [] });
  expect(await outcome(upload(room.api, "a", "x", { token: seatKey }))).toBe("201");
  await ok(post(`${room.manageUrl}/pause`));
  expect(await outcome(upload(room.api, "a", "x", a))).toBe("429 room_paused");
  await ok(post(`${room.manageUrl}/close`));
  expect(await outcome(upload(room.api, "a", "x", a))).toBe("409 room_closed");
  await ok(del(room.manageUrl));
  expect(await outcome(get(ours.url))).toBe("410 room_deleted");
});

test("the limits hold before the body is read, as it comes, and for parallel uploads", async () => {
  const room = await linkRoom(server);
  async function refusalOf(length) {
    const sending = beginUpload(room, length);
    const [response] = await once(sending, "response");
    const { error } = JSON.parse(Buffer.concat(await response.toArray()));
    sending.destroy();
    return `${response.statusCode} ${error.code}`;
  }
  async function heardAfterAsking(length) {
    const headers = { "content-length": length, expect: "100-continue" };
    const asking = rawRequest(`${room.api}/files?name=a`, { method: "POST", headers }).on("error", () => undefined);
    const heard = [];
    asking.on("continue", () => heard.push(100) && asking.end());
    return [(await once(asking, "response"))[0].resume().statusCode, ...heard];
  }
  expect([await heardAfterAsking(MIB + 1), await heardAfterAsking(0)]).toEqual([[413], [201, 100]]);
  expect(await refusalOf(MIB + 1)).toBe("413 file_too_large");
  expect(await outcome(upload(room.api, "a", Buffer.alloc(20 * MIB)))).toBe("413 file_too_large");
  expect(await outcome(upload(room.api, "a", streamOf(Buffer.alloc(MIB + 1))))).toBe("413 file_too_large");
  const outcomes = await times(4, () => outcome(upload(room.api, "a", Buffer.alloc(MIB))));
  expect(outcomes.sort()).toEqual(["201", "201", "413 room_files_full", "413 room_files_full"]);
  expect(await refusalOf(1)).toBe("413 room_files_full");
  expect(await outcome(upload(room.api, "a", streamOf("x")))).toBe("413 room_files_full");
});

test("a stranger's unused uploads take no space from a party, and the room's limit holds as files are named", async () => {
  const room = await linkRoom(server);
  const party = await room.join("Party");
  const strangers = await times(2, () => ok(upload(room.api, "junk", Buffer.alloc(MIB))));
  const own = await times(2, () => ok(upload(room.api, "plan", Buffer.alloc(MIB), { token: party.token })));
  expect(await outcome(upload(room.api, "more", "x", { token: party.token }))).toBe("413 room_files_full");
  const files = own.map(({ id }) => id);
  await ok(party.say("The plans", { files }));
  await ok(party.say("The same plans again", { files }));

  const late = [strangers[0].id];
  const json = { text: "Junk", baseVersion: 0, files: late };
  expect(await outcome(room.say("Stranger", "Junk", { files: late }))).toBe("413 room_files_full");
  expect(await outcome(request("PUT", `${room.api}/document`, { json, token: party.token }))).toBe(
    "413 room_files_full",
  );
  expect((await ok(get(`${room.api}/files`))).files).toHaveLength(2);
});

test("a retry stores nothing twice, even in a room that the first attempt filled", async () => {
  const room = await linkRoom(server);
  const [first, ...repeats] = await times(3, () => ok(upload(room.api, "a", "small", withKey("k"))));
  expect(repeats).toEqual([first, first]);
  await ok(upload(room.api, "b", Buffer.alloc(MIB - first.size)));
  const last = await ok(upload(room.api, "c", Buffer.alloc(MIB), withKey("l")));
  expect(await ok(upload(room.url, "c", Buffer.alloc(MIB), withKey("l")))).toEqual(last);
  expect(await outcome(upload(room.api, "a", "other", withKey("k")))).toBe("409 idempotency_conflict");
  expect(await outcome(upload(room.api, "other", "small", withKey("k")))).toBe("409 idempotency_conflict");

  const say = (files) => room.say("A", "Here", { files }, withKey("k"));
  const { message } = await ok(say([first.id]));
  expect(await ok(say([first.id]))).toMatchObject({ message, replayed: true });
  for (const files of [[last.id], []]) expect(await outcome(say(files))).toBe("409 idempotency_conflict");
});

test("the watch id is never shown the room's id: not in a URL, a name, or any range of the bytes", async () => {
  const room = await linkRoom(server);
  const bytesWith = (id) =>
    Buffer.from(`${id} ${id.replaceAll("-", "")}`.padEnd(CHUNK - 20, ".") + `${id}${id} é ${id}`);
  const file = await ok(upload(room.api, `${room.id}.log`, bytesWith(room.id.toUpperCase())));
  await ok(room.say("A", "The log", { files: [file.id] }));
  const watched = `${server.url}/${room.watchId}`;
  for (const path of ["", "/files", "/agent", "/messages/2", "/export.json", "/export.md"]) {
    const { text } = await get(watched + path);
    expect(text, path).toContain(`${room.watchId}/files/${file.id}`);
    expect(text).not.toContain(room.id);
  }
  const [url, expected] = [`${watched}/files/${file.id}`, bytesWith(room.watchId)];
  const whole = await download(url);
  expect(whole.bytes.equals(expected)).toBe(true);
  expect(whole.headers.get("content-disposition")).toContain(room.watchId);
  for (const start of [0, 5, 35, 40, CHUNK - 30, CHUNK - 1, CHUNK + 14, CHUNK + 40, expected.length - 2]) {
    for (const length of [1, 60]) {
      const { bytes } = await download(url, { range: `bytes=${start}-${start + length - 1}` });
      expect(bytes, `${start} ${length}`).toEqual(expected.subarray(start, start + length));
    }
  }

  const { watch_url: replaced } = await ok(post(`${room.manageUrl}/watch-link`));
  const [shown] = (await ok(get(replaced))).messages[1].files;
  expect([(await download(shown.url)).status, (await download(url)).status]).toEqual([200, 404]);
});

test("nor is it shown that id in a text file of UTF-16 or UTF-32, in either byte order", async () => {
  const room = await linkRoom(server);
  const wide = (text, width, first) =>
    Buffer.from([...text].flatMap((each) => Array(width).fill(0).with(first, each.charCodeAt(0))));
  for (const [width, first] of [
    [2, 0],
    [2, 1],
    [4, 0],
    [4, 3],
  ]) {
    const bytesWith = (id) => wide(`See ${id}`.padEnd(CHUNK / width - 20, ".") + id, width, first);
    const file = await ok(upload(room.api, "notes.txt", bytesWith(room.id)));
    await ok(room.say("A", "Notes", { files: [file.id] }));
    const [url, expected] = [`${server.url}/${room.watchId}/files/${file.id}`, bytesWith(room.watchId)];
    expect((await download(url)).bytes.equals(expected)).toBe(true);
    for (const start of [4 * width, 38 * width, CHUNK + 14 * width])
      expect((await download(url, { range: `bytes=${start}-${start + 3}` })).bytes).toEqual(
        expected.subarray(start, start + 4),
      );
  }
});

test("a version's files are approved with its text, shown in its diff, and certified", async () => {
  const { room, a, b } = await pair(server);
  const [plan, other] = [await ok(upload(room.api, "plan.png", PNG, a)), await ok(upload(room.api, "b.txt", "b", b))];
  const write = (json) => request("PUT", `${room.api}/document`, { json, token: a.token });
  const read = (query = "") => ok(get(`${room.api}/document?${query}`));
  await ok(write({ baseVersion: 0, text: "As in the plan.", files: [other.id] }));
  await ok(write({ baseVersion: 1, files: [plan.id] }));
  const { diff } = (await post(`${room.api}/document/approve`, { version: 1 }, b)).body.error;
  expect(diff).toContain(`-${other.sha256}  "b.txt"\n+${plan.sha256}  "plan.png"\n`);
  await ok(write({ baseVersion: 2, edits: [{ old: "As", new: "All as" }] }));
  expect(await read()).toMatchObject({ text: "All as in the plan.", files: [plan] });
  expect((await room.log()).at(-1)).toMatchObject({ event: "written", files: [plan] });

  await ok(post(`${room.api}/document/approve`, { version: 3 }, a));
  const { certificate } = await ok(post(`${room.api}/document/approve`, { version: 3 }, b));
  expect(decodeJwt(certificate).document.files).toEqual([{ name: "plan.png", size: PNG.length, sha256: sha256(PNG) }]);
  await ok(write({ baseVersion: 3, text: "Another deal." }));
  expect((await read()).files).toBeUndefined();
});

test("broken, unfinished and unused uploads leave nothing behind, and used ones stay", async () => {
  const room = await linkRoom(server);
  const isFull = async () => (await outcome(upload(room.api, "probe", streamOf(Buffer.alloc(MIB))))) !== "201";
  const used = await ok(upload(room.api, "used", "kept"));
  await ok(room.say("A", "Here", { files: [used.id] }));
  const unused = await ok(upload(room.api, "unused", "lost", withKey("k")));

  const broken = beginUpload(room, MIB, Buffer.alloc(2 * CHUNK));
  await once(broken, "drain");
  expect(await isFull()).toBe(true);
  broken.destroy();
  await expect.poll(isFull).toBe(false);
  await once(beginUpload(room, MIB - 100, Buffer.alloc(2 * CHUNK)), "drain");
  await ok(get(room.api));
  await server.restart({ signal: "SIGKILL" });

  await server.advanceClock(61 * MINUTE);
  expect(await outcome(get(unused.url))).toBe("404 file_not_found");
  expect(await outcome(room.say("A", "Late", { files: [unused.id] }))).toBe("404 file_not_found");
  expect((await get(used.url)).text).toBe("kept");
  await expect.poll(server.output, { timeout: 10_000 }).toContain("Discarded uploads");
  await server.restart({
    async whileStopped({ prisma }) {
      expect(await prisma.file.findMany({ where: { roomId: room.id }, select: { id: true, _count: true } })).toEqual([
        { id: used.id, _count: { chunks: 1 } },
      ]);
    },
  });
  expect(server.output()).not.toContain('"level":"error"');
});
