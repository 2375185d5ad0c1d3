import { expect, test } from "vitest";
import { run } from "./command-line";
import { get, ok } from "./http";
import { useSharedServer } from "./rooms";

const server = useSharedServer();

test("the example's team finishes its job though a worker is killed, and no worker is woken by others' talk", async () => {
  const { code, stdout, stderr } = await run(process.execPath, ["examples/team.mjs"], {
    env: { PARLOUR_URL: server.url },
  });
  expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
  expect(stdout.match(/\w+ is done.*/g).sort()).toEqual(
    ["Ada", "Bo", "Cy"].map((name) => `${name} is done. Wakes before the close: 1.`),
  );
  const [tasks, results] = await Promise.all(stdout.match(/http\S+/g).map((url) => ok(get(url))));
  const toBo = tasks.messages.filter(({ to }) => to?.includes("Bo"));
  expect(toBo).toMatchObject(Array(2).fill({ content: "Add up south", files: [{ name: "orders.csv" }] }));
  expect(results.messages.filter(({ event }) => event === "removed")).toHaveLength(1);
  expect(results.messages.at(-2).content).toBe("Totals: north 200, south 100, west 350");
  expect(results).toMatchObject({ status: "closed", agreed_by: [] });
});
