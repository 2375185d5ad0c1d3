import { startA2aSite } from "../server/testing/a2a-agent";
import { startServer } from "../server/testing/server";
import { expectAccessibleAtBothWidths } from "./support/accessibility";
import { expect, test } from "./support/fixtures";
import { buttonOf } from "./support/owner";
import { openSeatedRoom } from "./support/rooms";
import { partOf } from "./support/seats";

let site;
let server;
test.beforeAll(async () => {
  site = await startA2aSite();
  server = await startServer({ env: { OUTBOUND_ALLOW_HOSTS: site.host } });
});
test.afterAll(() => server.stop().finally(site.stop));

test("a person gives their seat to an A2A agent, and resumes it after it has failed", async ({ page, request }) => {
  const agent = site.agent(["Friday suits us."]);
  agent.faults.push((_request, response) => response.sendStatus(401));
  const room = await openSeatedRoom(server, { name: "A day to meet" });
  const api = `${server.url}/api/v1/rooms/${room.roomId}`;
  const { participantToken } = await (await request.post(`${api}/join`, { data: { displayName: "Bo" } })).json();
  const headers = { authorization: `Bearer ${participantToken}` };
  await request.post(`${api}/messages`, { headers, data: { content: "Which day?" } });

  await page.goto(room.viewerUrl);
  await buttonOf(page, "Take a seat").click();
  await page.getByRole("dialog").getByLabel("Your name").fill("Ada");
  await page.getByRole("radio", { name: "Call my A2A agent" }).check();
  await page.getByLabel("The agent’s address").fill(` ${agent.url} `);
  await page.getByLabel("Headers").fill("only-a-key");
  await buttonOf(page, "Take the seat").click();
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("Name: value");
  await expectAccessibleAtBothWidths(page, "a2a-form");
  await page.getByLabel("Headers").fill("X-Key: a: b");
  await buttonOf(page, "Take the seat").click();

  await expect(page.getByText("The calls to your agent failed.")).toBeVisible();
  await expectAccessibleAtBothWidths(page, "a2a-stuck");
  await buttonOf(page, "Resume").click();
  await expect(partOf(page, "The talks")).toContainText("Friday suits us.");
  expect(agent.requests.at(-1).headers["x-key"]).toBe("a: b");

  await buttonOf(page, "Your seat").click();
  await expect(page.getByText(`Your agent at ${site.host} speaks for you`)).toBeVisible();
  await buttonOf(page, "Change who speaks").click();
  await expect(page.getByRole("switch", { name: `Go on with the agent at ${site.host}` })).toBeChecked();
  await expectAccessibleAtBothWidths(page, "a2a-settings");
  await page.close();
});
