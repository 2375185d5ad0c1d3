import type { TestServer } from "../server/testing/server";
import { call, openPair, TEXT } from "./client";
import { medians, withServer, type Table } from "./measure";
import { createMember, dashboardOf } from "./member";
import { LINES_PER_ROOM, seedRooms } from "./seed";

const [SMALL, LARGE] = [10_000, 100_000];
const ROUNDS = 600;

type Tasks = Record<string, () => Promise<unknown>>;

async function tasksOn(server: TestServer, roomCount: number): Promise<Tasks> {
  const model = await openPair(server);
  for (let n = 0; n < LINES_PER_ROOM; n++) await model.say(n);
  await server.halt();
  const member = await createMember(server);
  let ids: string[] = [];
  await server.restart({
    whileStopped: async (database) =>
      void (ids = await seedRooms(database, model.roomId, member.organizationId, roomCount)),
  });

  // No room is used twice, so none is found in the server's memory.
  const freshRoom = (): string => `${server.url}/api/v1/rooms/${ids.pop() ?? ""}`;
  async function dashboard(query: string): Promise<void> {
    const { rooms } = await dashboardOf(server, member, query);
    if (rooms.length === 0) throw new Error(`The dashboard found no room for "${query}".`);
  }
  return {
    post: () => call(`${freshRoom()}/messages`, { json: { content: TEXT }, token: model.tokens[0] }),
    "read a page": () => call(`${freshRoom()}/messages?since=0`),
    lobby: () => call(`${server.url}/api/v1/rooms`),
    dashboard: () => dashboard(""),
    "search, one room matches": () => dashboard("ticket501x"),
    "search, every room matches": () => dashboard("friday migration"),
  };
}

export function benchGrowth(): Promise<Table> {
  return withServer({}, (smallServer) =>
    withServer({}, async (largeServer) => {
      const [onSmall, onLarge] = await Promise.all([tasksOn(smallServer, SMALL), tasksOn(largeServer, LARGE)]);
      const table: Table = {};
      for (const name of Object.keys(onSmall)) {
        const rounds = name.startsWith("search") ? ROUNDS / 10 : ROUNDS;
        const [small = NaN, large = NaN] = await medians(
          rounds,
          [onSmall, onLarge].flatMap((tasks) => tasks[name] ?? []),
        );
        table[name] = { "10,000 rooms (ms)": small, "100,000 rooms (ms)": large, ratio: large / small };
      }
      return table;
    }),
  );
}
