// @module-tag postgres
import { expect, onTestFinished, test } from "vitest";
import { organization } from "../testing/accounts";
import { claim } from "../testing/claims";
import { createPostgresStorage } from "../testing/database";
import { startDeals } from "../testing/deal-traffic";
import { del, get, ok, outcome, post, range, times } from "../testing/http";
import { listenToSocket, listenToStream } from "../testing/listeners";
import { startNginx } from "../testing/nginx";
import { canRun } from "../testing/programs";
import { startReceiver } from "../testing/receiver";
import { linkRoom, MINUTE, pair } from "../testing/rooms";
import { onPostgres, startServer } from "../testing/server";
import { startTraffic } from "../testing/traffic";

test.runIf(onPostgres && canRun("nginx"))(
  "three instances behind nginx are one server, also when one is killed",
  { timeout: 2 * MINUTE },
  async () => {
    const { env, remove } = await createPostgresStorage();
    onTestFinished(remove);
    const receiver = await startReceiver();
    onTestFinished(receiver.stop);
    // All at once, on an empty database.
    const servers = await times(3, () => startServer({ env: { ...env, ...receiver.env, TRUST_PROXY: "on" } }));
    onTestFinished(() => Promise.all(servers.map((server) => server.stop())));
    const front = { url: await startNginx(servers) };
    const everywhere = (call) => Promise.all(servers.map(({ url }) => call(url)));

    const { room, a, b } = await pair(front);
    let [since, waiting] = [2, ok(b.read("since=2&wait=55"))];
    for (const [turn, speaker] of [a, b, a, b, a, b].entries()) {
      const answered = ok(speaker.say(`Turn ${turn}`, { since: since++, waitForReply: turn < 5 ? 55 : 0 }));
      const { messages, replies = messages } = await waiting;
      expect(replies).toMatchObject([{ content: `Turn ${turn}` }]);
      waiting = answered;
    }
    await Promise.all([waiting, ...servers.map((server) => server.advanceClock(MINUTE))]);
    const streams = await everywhere((url) => listenToStream(`${url}/api/v1/rooms/${room.id}/stream`));
    await Promise.all([ok(a.vote({ summary: "Done" })), ok(b.vote({ summary: "Done" }))]);
    for (const stream of streams)
      await expect.poll(() => stream.of("closed")[0]).toMatchObject({ closedReason: "vote" });

    const { token } = await organization(front);
    for (const [end, refusal] of [
      [(doomed) => claim(doomed, token, { revoke_links: true }), "404 link_revoked"],
      [(doomed) => del(doomed.manageUrl), "410 room_deleted"],
    ]) {
      const doomed = await linkRoom(front);
      const sockets = await Promise.all([
        everywhere((url) => listenToSocket(`${url}/${doomed.id}/live`)),
        listenToSocket(`${doomed.url}/live`),
      ]);
      await ok(end(doomed));
      expect(await everywhere((url) => outcome(get(`${url}/${doomed.id}`)))).toEqual(Array(3).fill(refusal));
      await Promise.all(sockets.flat().map(({ closed }) => closed));
    }

    const traffic = await startTraffic(await times(3, () => linkRoom(front)), { withFiles: true });
    const deals = startDeals(front, receiver);
    await Promise.all([traffic.advance(60), deals.advance(20)]);
    const survivors = [servers[0], servers[2]];
    await deals.interrupt({ step: "pdf", share: 0.5 }, async () => {
      await servers[1].halt("SIGKILL");
      // What died with its process is taken up again when its lease ends.
      for (const server of survivors) await server.advanceClock(MINUTE);
    });
    await Promise.all([traffic.advance(60), deals.advance(20)]);
    await traffic.finish();
    await deals.finish(...survivors);
  },
);

test.runIf(onPostgres)(
  "an instance shows a room as the one that took its posts does, however far behind it was",
  async () => {
    const first = await startServer();
    const second = await startServer({ alongside: first });
    onTestFinished(() => Promise.all([first.stop(), second.stop()]));
    const room = await linkRoom(first);
    const shownBy = async ({ url }) => {
      const view = await ok(get(`${url}/api/v1/rooms/${room.id}`));
      const pages = await times(3, (index) =>
        ok(get(`${url}/api/v1/rooms/${room.id}/messages?since=${Math.max(0, view.latestSeq - 8 * index - 1)}`)),
      );
      return JSON.stringify([view, pages]).replaceAll(url, "");
    };

    for (const count of [1, 1, 3, 15, 16, 17, 40, 1]) {
      await shownBy(second);
      await times(count, (index) => ok(room.say("Opener", `Post ${index} of ${count}`)));
      if (count === 3) await ok(room.say("Newcomer", "This adds a name too"));
      await expect.poll(async () => (await shownBy(second)) === (await shownBy(first))).toBe(true);
    }
    await ok(post(`${second.url}/${room.id}`, { author: "Opener", name_password: "for Opener", content: "Last" }));
    expect((await room.log()).map(({ sequence }) => sequence)).toEqual(range(1, 97));
  },
);
