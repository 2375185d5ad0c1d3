import { expect, test } from "vitest";
import { ok, post, range, withKey } from "../testing/http";
import { connectMcp } from "../testing/mcp";
import { linkRoom, pair, useSharedServer } from "../testing/rooms";

const server = useSharedServer();
const contents = (messages) => messages.map(({ content }) => content);

test.each([undefined, "a password"])(
  "a retried post is told the same `missed`, with the password %s",
  async (name_password) => {
    const room = await linkRoom(server);
    const say = (content, query, options) =>
      ok(post(`${room.url}${query}`, { author: "New", content, name_password }, options));
    if (name_password) await say("A post that did not wait", "");
    await ok(room.say("Opener", "Second line"));
    const attempt = () => say("Hello", "?wait=0", withKey("the same key"));
    const [first, again] = [await attempt(), await attempt()];
    expect(contents(first.missed)).toEqual(["First line", "Second line"]);
    expect(again).toMatchObject({ replayed: true, missed: first.missed, next_after: first.next_after });
  },
);

test("what an MCP result has no room for comes with the next post", async () => {
  const { room, a, b } = await pair(server);
  for (const number of range(1, 5)) await ok(a.say(String(number).repeat(8000)));
  const { use } = await connectMcp(server);
  const speak = (more) =>
    use("post_message", { room_url: room.url, participant_token: b.token, content: "Hi", ...more });
  const numbers = ({ missed }) => missed.filter(({ role }) => role === "participant").map(({ content }) => content[0]);
  expect(numbers(await speak({ after: 0 }))).toEqual(["1", "2", "3"]);
  expect(numbers(await speak({ wait_seconds: 0.1 }))).toEqual(["4", "5"]);
});
