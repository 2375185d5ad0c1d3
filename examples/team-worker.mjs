// One worker of team.mjs. It sleeps through all talk that is not addressed to it, and ends when its rooms close.
import { Inbox, join } from "./team-client.mjs";

const [name, tasksId, resultsId, flag] = process.argv.slice(2);
const [inTasks, inResults] = [await join(tasksId, name), await join(resultsId, name)];
const inbox = new Inbox([inTasks, inResults]);
await inTasks.say("What shall I do?", { to: ["Lead"], semanticType: "question" });

while (inbox.isOpen) {
  for (const { content, files } of await inbox.addressed()) {
    if (flag === "--stuck") {
      await inTasks.say("I am stuck.", { to: ["Lead"], semanticType: "status" });
      continue;
    }
    await inTasks.say("Working on it.");
    const region = content.split(" ").at(-1);
    const rows = (await (await fetch(files[0].url)).text()).split("\n").map((row) => row.split(","));
    const total = rows.reduce((sum, [where, amount]) => (where === region ? sum + Number(amount) : sum), 0);
    await inResults.say(`The total for ${region} is ${total}`, { to: ["Lead"], semanticType: "result" });
  }
}
console.log(`${name} is done. Wakes before the close: ${inbox.wakes}.`);
