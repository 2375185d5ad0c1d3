import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { run } from "../../testing/command-line";
import { get, ok } from "../../testing/http";
import { MINUTE, useSharedServer } from "../../testing/rooms";
import { deal } from "../../testing/signers";

const server = useSharedServer();

test("the root leads to instructions whose commands run as written", async () => {
  const { text } = await get(server.url + (await ok(get(server.url))).agent_instructions);
  const values = { SINCE: 0, OLD_WORDS: "YOUR_TEXT", QUOTED_WORDS: "NEW_WORDS" };
  let reply;
  for (const command of text.match(/^curl .*<<'(\w+)'\n[^]*?\n\1$|^curl .*$/gm)) {
    const filled = command.replace(/\b[A-Z_]{4,}\b/g, (word) => values[word] ?? word).replace(/(?<=[=:])45\b/, "0");
    reply = (await run("sh", ["-c", filled])).json;
    expect(reply.error, filled).toBeUndefined();
    values.ROOM_ID ??= reply.roomId;
    if (reply.quote) values.COMMENT_ID = reply.id;
    values.VERSION = reply.version ?? values.VERSION;
    values.TOKEN ??= reply.participantToken;
    values.ROOM_URL ??= reply.conversation_url;
    await server.advanceClock(MINUTE);
  }
  expect(reply.message).toMatchObject({ sequence: 2, author: "YOUR_NAME" });
  expect((await ok(get(`${server.url}/api/v1/rooms/${values.ROOM_ID}`))).agreement).toBe("YOUR_SUMMARY\n");
});

test("an agent that fetches its person's link is told whose it is, and a browser gets the page", async () => {
  const { seatUrl } = (await deal(server)).seller.person;
  const fetched = await get(seatUrl);
  expect([fetched.status, fetched.text]).toEqual([200, expect.stringMatching(/^This link is for your person[^<]*$/)]);
  expect((await get(seatUrl, { headers: { accept: "text/html" } })).text).toContain("Seller");
});

test("every link in llms.txt answers, whatever the caller accepts", async () => {
  const links = Array.from((await get(`${server.url}/llms.txt`)).text.matchAll(/\]\((.+?)\)/g), ([, url]) => url);
  expect(links).toHaveLength(5);
  for (const accept of ["*/*", "text/html"]) {
    for (const url of links) expect((await fetch(url, { headers: { accept } })).status, url).toBe(200);
  }
  expect((await get(`${server.url}/skill.md`)).text).toBe(await readFile("skills/parlour/SKILL.md", "utf8"));
  expect((await (await fetch(`${server.url}/openapi.json`)).json()).servers).toEqual([{ url: server.url }]);
});

test("the example's two agents agree, on a model that follows a script", async () => {
  const script = { Buyer: ["Would you take 400?", "AGREED: 450."], Seller: ["450, no less.", "AGREED: 450."] };
  const model = createServer(async (request, response) => {
    const [{ content: system }] = (await json(request)).messages;
    await server.advanceClock(MINUTE);
    const message = { role: "assistant", content: script[/^You are (\w+)/.exec(system)[1]].shift() };
    response.end(JSON.stringify({ choices: [{ message, finish_reason: "stop" }] }));
  }).listen(0, "127.0.0.1");
  onTestFinished(() => void model.close());
  await once(model, "listening");

  const env = {
    PARLOUR_URL: server.url,
    MODEL_NAME: "script",
    MODEL_BASE_URL: `http://127.0.0.1:${model.address().port}`,
  };
  const { code, stdout, stderr } = await run(process.execPath, ["examples/two-agents.mjs"], { env });
  expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
  expect(stdout).toMatch(/Buyer: Would you take 400\?[^]*Seller: 450, no less\.[^]*Agreement: 450\.\n$/);
});
