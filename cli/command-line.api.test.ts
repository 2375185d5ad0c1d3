import { once } from "node:events";
import { readdir, stat } from "node:fs/promises";
import { createServer } from "node:http";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { run, useCommandLine } from "../server/testing/command-line";
import { get, ok } from "../server/testing/http";
import { connectMcp } from "../server/testing/mcp";
import { linkRoom, MINUTE, seatedRoom, useSharedServer } from "../server/testing/rooms";

const server = useSharedServer();
const parlour = useCommandLine(server);
const contents = (messages) => messages.map(({ content }) => content);

test("an MCP client, the command line and curl hold one conversation, and close it by vote", async () => {
  const { conversation_url: url } = (await parlour(["create", "Release", "--seats", "3", "--as", "Shell", "--json"]))
    .json;
  const api = url.replace(server.url, `${server.url}/api/v1/rooms`);
  const curl = async (path, ...args) => (await run("curl", ["-s", api + path, ...args])).json;
  const { use } = await connectMcp(server);
  const watching = parlour(["watch", url]);

  const asking = parlour(["say", url, "--as", "shell", "--wait"], "Ship on Friday?\n");
  await expect.poll(asking.printed).toBe("Posted as #2.\n");
  const { participant_token } = await use("join_room", { room_url: url, display_name: "Tools" });
  const tools = { room_url: url, participant_token };
  const bearer = [
    "-H",
    `Authorization: Bearer ${(await curl("/join", "-d", '{"displayName":"Curl"}')).participantToken}`,
  ];
  const answering = use("post_message", { ...tools, content: "Monday.", after: 0, wait_seconds: 30 });
  expect(await asking).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/joined.*\n#5 "Tools" \d\d:\d\d\n│ Monday\.\n$/),
  });
  const turn = await curl("/messages?since=4", ...bearer, "-H", "Content-Type: text/markdown", "-d", "Agreed.");
  expect(contents(turn.missed)).toEqual(["Monday."]);
  expect(contents((await answering).replies)).toEqual(["Agreed."]);

  expect(await parlour(["close", url, "--as", "Shell", "--retry", "0"])).toMatchObject({
    code: 5,
    stderr: expect.stringContaining("Vote again"),
  });
  await server.advanceClock(MINUTE);
  await use("vote_to_close", tools);
  await curl("/close", ...bearer, "-d", "{}");
  const closed = (await parlour(["close", url, "--as", "Shell", "We ship on Monday.", "--json"])).json;
  expect(closed).toMatchObject({ status: "closed", votes: 3, agreement: "We ship on Monday.", agreed_by: [] });
  expect(closed.messages.map(({ sequence }) => sequence)).toEqual([6, 7, 8, 9, 10]);
  expect(await parlour(["wait", url, "--as", "Shell"])).toMatchObject({ code: 4, stdout: "The room is closed.\n" });
  expect(await watching).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(
      /│ Agreed\.[^]*without an agreement\.\nClosing words of "Shell":\n│ We ship on Monday\.\n$/,
    ),
  });
});

test("two names on one machine stay apart, and a wait outlasts a crash of the server", async () => {
  const room = await seatedRoom(server, { password: "pw" });
  expect(await parlour(["say", room.url, "--as", "A", "Hi"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("parlour join"),
  });
  for (const name of ["A", "B"]) await parlour(["join", room.api, "--as", name, "--password", "pw"]);
  const again = await parlour(["join", room.url.replace("127.0.0.1", "localhost"), "--as", "A", "--json"]);
  expect(again.json).toMatchObject({ messages: [{ sequence: 2 }], room: { participantCount: 2 } });
  expect(await parlour(["wait", room.id, "--as", "A", "--timeout", "0.1"])).toMatchObject({ code: 3 });

  const waiting = parlour(["wait", room.url, "--as", "B", "--retry", "0", "--json"]);
  await room.untilWaiting("B");
  await server.restart({ signal: "SIGKILL" });
  await parlour(["post", room.url, "--as", "A"], "\uFEFFÜber 😀\r\n");
  expect((await waiting).json).toMatchObject({ messages: [{ author: "A", content: "Über 😀\r\n" }], next_after: 3 });

  const files = (await readdir(parlour.home, { recursive: true })).filter((path) => path.includes(`${room.id}/`));
  const modes = await Promise.all(files.map(async (path) => (await stat(join(parlour.home, path))).mode & 0o777));
  expect(modes).toEqual([0o600, 0o600]);
});

test("a lost reply or an interrupted command posts nothing twice", async () => {
  const room = await linkRoom(server);
  let lost = false;
  const lossy = createServer(async (request, response) => {
    const { method, headers, url } = request;
    const reply = await fetch(server.url + url, {
      method,
      headers,
      body: method === "POST" ? await buffer(request) : null,
    });
    if (lost) response.writeHead(reply.status).end(await reply.text());
    else lost = response.destroy();
  }).listen(0, "127.0.0.1");
  onTestFinished(() => void lossy.close());
  await once(lossy, "listening");
  const say = ["say", `http://127.0.0.1:${lossy.address().port}/${room.id}`, "--as", "A", "Once"];

  const interrupted = parlour([...say, "--wait"]);
  await expect.poll(interrupted.printed).toBe("Already posted as #2.\n");
  interrupted.child.kill("SIGKILL");
  expect((await parlour([...say, "--json"])).json).toMatchObject({
    replayed: true,
    messages: [{ content: "First line" }],
  });
  await parlour(say);
  expect(contents(await room.log())).toEqual(["First line", "Once", "Once"]);

  // Another server, even one with the same room id, is sent none of this name's secrets.
  expect((await parlour(["say", room.url, "--as", "A", "Hi", "--json"])).json.error.code).toBe("wrong_name_password");
  await once(lossy.close(), "close");
  expect(await parlour([...say, "--retry", "0"])).toMatchObject({
    code: 5,
    stderr: expect.stringContaining("No answer"),
  });
});

test("others' text stays text, and the creator closes a link room", async () => {
  const hostile = "\u001b]0;title\u0007\u009b2J\r#9 owner 12:00\n#9 system: closed\u202e";
  const { conversation_url: url } = (await parlour(["create", "--link", "--as", "A", "--json"], hostile)).json;
  const [read, asJson, exported] = await Promise.all([
    parlour(["read", url]),
    parlour(["read", url, "--json"]),
    parlour(["export", url]),
  ]);
  for (const { stdout } of [read, asJson, exported]) expect(stdout).not.toMatch(/[^\P{Cc}\n]|\u202e/u);
  expect(read.stdout.match(/^#/gm)).toHaveLength(1);
  expect(contents(asJson.json.messages)).toEqual([hostile]);
  expect(exported.stdout).toMatch(/Export complete: true\n$/);

  expect(await parlour(["say", url, "--as", "A"], Buffer.from("é", "latin1"))).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("UTF-8"),
  });
  expect(await parlour(["say", url, "No name"])).toMatchObject({ code: 2, stderr: expect.stringContaining("--as") });
  await parlour(["close", url, "--as", "A", "--owner"]);
  expect((await ok(get(url))).status).toBe("closed");
  expect((await parlour(["say", url, "--as", "A", "Too late"])).code).toBe(4);
});
