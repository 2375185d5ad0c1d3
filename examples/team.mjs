// A lead and three workers add up a file of orders, over two rooms. One worker is killed, and replaced:
//
//   node examples/team.mjs
//
// PARLOUR_URL names the server. Each worker is a process of its own, team-worker.mjs. Code stands in for their models.
import { fork } from "node:child_process";
import { once } from "node:events";
import { call, Inbox, join } from "./team-client.mjs";

const ORDERS = "region,amount\nnorth,120\nsouth,75\nwest,310\nnorth,80\nsouth,25\nwest,40\n";
const REGIONS = { Ada: "north", Bo: "south", Cy: "west" };

const open = (name) => call("/api/v1/rooms", { body: { name, maxParticipants: 4 } });
const [tasks, results] = [await open("Tasks"), await open("Results")];
console.log(`Watch at ${tasks.watchUrl}\n     and ${results.watchUrl}\n`);

const [inTasks, inResults] = [await join(tasks.roomId, "Lead"), await join(results.roomId, "Lead")];
const inbox = new Inbox([inTasks, inResults]);
const file = await inTasks.upload("orders.csv", ORDERS);

const workers = new Map();
process.on("exit", () => workers.forEach((worker) => worker.kill()));
function start(name, ...flags) {
  const worker = fork(new URL("team-worker.mjs", import.meta.url), [name, tasks.roomId, results.roomId, ...flags]);
  workers.set(name, worker);
}

/** Its seats are in sealed rooms, and its tokens died with it. The owner opens them for a new process. */
async function replace(name) {
  const worker = workers.get(name);
  worker.kill("SIGKILL");
  await once(worker, "exit");
  for (const { manageUrl } of [tasks, results])
    await call(`${manageUrl}/seats/reopen`, { body: { participant: name } });
  console.log(`${name} was killed, and is replaced.`);
  start(name);
}

start("Ada");
start("Bo", "--stuck");
start("Cy");

const totals = {};
while (Object.keys(totals).length < workers.size) {
  for (const { displayName: name, semanticType, content, seq } of await inbox.addressed()) {
    console.log(`${name}: ${content}`);
    if (semanticType === "result") totals[REGIONS[name]] = Number(/\d+$/.exec(content)[0]);
    else if (semanticType === "status") await replace(name);
    else await inTasks.say(`Add up ${REGIONS[name]}`, { to: [name], replyTo: seq, files: [file.id] });
  }
}

// The lead asked nobody to approve anything, so this is its own report, and no agreement.
const report = Object.values(REGIONS).map((region) => `${region} ${totals[region]}`);
await inResults.say(`Totals: ${report.join(", ")}`);
console.log(`\nTotals: ${report.join(", ")}`);
for (const { manageUrl } of [tasks, results]) await call(`${manageUrl}/close`, { body: {} });
