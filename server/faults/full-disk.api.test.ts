import { execFileSync } from "node:child_process";
import { expect, onTestFinished, test } from "vitest";
import { startDeals } from "../testing/deal-traffic";
import { get, outcome, times } from "../testing/http";
import { canRun, pathOf } from "../testing/programs";
import { startReceiver } from "../testing/receiver";
import { linkRoom } from "../testing/rooms";
import { onPostgres, startServer } from "../testing/server";
import { startTraffic } from "../testing/traffic";

test.runIf(!onPostgres && canRun("prlimit"))(
  "a full disk is named, acknowledges nothing, and is recovered from",
  async () => {
    const receiver = await startReceiver();
    onTestFinished(receiver.stop);
    const server = await startServer({ env: receiver.env });
    onTestFinished(() => server.stop());
    const limitFileSize = (bytes) => execFileSync(pathOf("prlimit"), [`--pid=${server.pid()}`, `--fsize=${bytes}:`]);
    const health = () => outcome(get(`${server.url}/healthz`));
    const [bystander, ...rooms] = await times(4, () => linkRoom(server));
    const traffic = await startTraffic(rooms, { withFiles: true });
    const deals = startDeals(server, receiver);
    await Promise.all([traffic.advance(40), deals.advance(10)]);

    limitFileSize(1);
    await expect.poll(health).toBe("503 storage_full");
    const { status, body } = await bystander.say("Opener", "No room for this");
    expect([status, body.error.message]).toEqual([503, "The database's disk is full."]);
    expect(server.output()).toContain("File too large");

    limitFileSize("unlimited");
    await Promise.all([traffic.advance(40), deals.advance(10)]);
    expect(await health()).toBe("200");
    // What was acknowledged is on the disk, and not only in memory.
    await server.restart({ signal: "SIGKILL" });
    await traffic.finish();
    await deals.finish(server);
    expect(await bystander.log()).toHaveLength(1);
  },
);
