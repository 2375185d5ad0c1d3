import { expect, onTestFinished, test } from "vitest";
import { organization } from "../server/testing/accounts";
import { get, ok, post } from "../server/testing/http";
import { startServer } from "../server/testing/server";
import { openPair } from "./client";
import { seedRooms } from "./seed";

test("the benchmarks' copies of a room fit today's tables, and take posts", async () => {
  const server = await startServer({ env: { SIGNUP: "open" } });
  onTestFinished(server.stop);
  const { organizationId } = await organization(server);
  const model = await openPair(server);
  await model.say(0);
  let ids;
  await server.restart({
    whileStopped: async (database) => void (ids = await seedRooms(database, model.roomId, organizationId, 3)),
  });

  const copies = ids.filter((id) => id !== model.roomId);
  expect(copies).toHaveLength(2);
  for (const id of copies) {
    const url = `${server.url}/api/v1/rooms/${id}/messages`;
    await ok(post(url, { content: "In a copy" }, { token: model.tokens[1] }));
    const { messages } = await ok(get(`${url}?since=0`));
    expect(messages.slice(-2)).toMatchObject([{ content: expect.stringContaining("#0#") }, { content: "In a copy" }]);
  }
});
