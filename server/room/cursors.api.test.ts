import { expect, test } from "vitest";
import { ok, post, withKey } from "../testing/http";
import { linkRoom, useServer } from "../testing/rooms";

const server = useServer();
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
