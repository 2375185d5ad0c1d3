import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { decodeJwt } from "jose";
import { ask, done, fail, giveUp, say, startScriptedModel } from "../server/testing/scripted-model";
import { startServer } from "../server/testing/server";
import { expectAccessible, expectAccessibleAtBothWidths } from "./support/accessibility";
import { signInAsOwner } from "./support/accounts";
import { expect, FAILED_REQUEST, test } from "./support/fixtures";
import { buttonOf, confirm, switchOf } from "./support/owner";
import { apiOf, join, openSeatedRoom } from "./support/rooms";
import { editorOf, partOf, talksOf } from "./support/seats";

test.use({ viewport: { width: 375, height: 800 } });

let model, lending;
test.beforeAll(async () => {
  model = await startScriptedModel();
  lending = await startServer({ env: { ...model.env, GUEST_MODEL_TOKENS: "1000000" } });
});
test.afterAll(async () => {
  await lending.stop();
  model.stop();
});

async function openSeatForm(page, url, name, voice) {
  await page.goto(url);
  await page.getByRole("button", { name: /^(Take a seat|Your seat)$/ }).click();
  await page.getByRole("dialog").getByLabel("Your name").fill(name);
  await page.getByRole("radio", { name: voice }).check();
}

async function sitDown(page, verb = "Take the seat") {
  await buttonOf(page, verb).click();
  await expect(partOf(page, "The talks")).toBeVisible();
}

function curlOf(shell, api, token = "") {
  const header = token && `-H 'Authorization: Bearer ${token}'`;
  return (method, path, body?) =>
    shell.run(`curl -s -X ${method} ${api}${path} ${header} ${body ? `-d '${JSON.stringify(body)}'` : ""}`);
}

test("a person, a curl agent and a hosted voice reach a certificate", async ({ page: ana, context, newShell }) => {
  test.slow();
  const topic = "Three friends share a van for the summer.";
  const room = await openSeatedRoom(lending, { name: "Sharing the van", topic, maxParticipants: 3, password: "van" });
  const api = `${lending.url}/api/v1/rooms/${room.roomId}`;
  await openSeatForm(ana, room.viewerUrl, "Ana", "Speak myself");
  await ana.getByLabel("Room password").fill("van");
  await sitDown(ana);
  await expect(ana.getByRole("textbox", { name: "Link to send" })).toHaveValue(room.viewerUrl);
  await expectAccessible(ana, "seat-alone");

  const cara = await context.newPage();
  await openSeatForm(cara, room.viewerUrl, "Cara", "Brief a hosted agent");
  await expect(cara.getByRole("link", { name: "Go to your seat as Ana" })).toBeVisible();
  await cara.getByLabel("Room password").fill("van");
  await cara.getByLabel("Your brief").fill("I need it for my sister’s wedding.");
  await expect(cara.getByLabel("Your brief")).toHaveAccessibleDescription(/house-model/);
  await expectAccessible(cara, "seat-take");
  await sitDown(cara);

  const shell = newShell();
  const { participantToken } = await curlOf(shell, api)("POST", "/join", { displayName: "Ben", password: "van" });
  const ben = curlOf(shell, api, participantToken);

  model.script("Cara", fail(429, { "retry-after": "600" }), ask("Which month do you want?", ["July", "August"]));
  await ana.getByRole("textbox", { name: "Message" }).fill("Who takes the van when?");
  await buttonOf(ana, "Send").click();
  await expect(cara.getByText(/The next try is in/)).toBeVisible();
  await expect(cara.getByText(/status 429/)).toBeVisible();
  await expectAccessible(cara, "seat-failed-call");
  await buttonOf(cara, "Try now").click();
  await expect(cara).toHaveTitle("You are asked · Sharing the van · Parlour");
  await expect(cara.locator("link[rel=icon]")).toHaveAttribute("href", /^data:image/);
  await expectAccessible(cara, "seat-question");

  const text = (fuel) =>
    `# The van\r\n\r\nAna has it in June, and Ben in July.\r\n\r\nCara has it in August.\r\n\r\n${fuel}\r\n\r\nIt is kept at Ana’s.`;
  await ben("PUT", "/document", { text: text("Each pays for their own fuel."), baseVersion: 0 });
  await expect(buttonOf(ana, "Approve version 1")).toBeEnabled();
  await buttonOf(ana, "Approve version 1").scrollIntoViewIfNeeded();
  await buttonOf(ana, "Edit the text").click();
  const editor = editorOf(ana);
  await editor.fill((await editor.inputValue()).replace("The van", "The blue van"));

  await ben("PUT", "/document", { text: text("Ana pays for all the fuel."), baseVersion: 1 });
  await expect(ana.getByText("Version 2 has arrived since you began.")).toBeVisible();
  await expect(buttonOf(ana, "Save the version")).toBeDisabled();
  await expectAccessible(ana, "seat-editor");
  await buttonOf(ana, "Cancel").click();
  await expect(ana.getByText("Version 2 has replaced version 1.")).toBeVisible();
  await expect(ana.getByRole("button", { name: /^Approve/ })).toBeDisabled();
  await expect(partOf(ana, "Changes from version 1 to version 2")).toContainText("all the");
  await expectAccessible(ana, "seat-newer-version");
  await buttonOf(ana, "I have read version 2").click();
  await buttonOf(ana, "Approve version 2").click();
  await buttonOf(ana, "Withdraw my approval").click();
  await expect(talksOf(ana)).toContainText("withdrew the approval of version 2");

  await ana.reload();
  await buttonOf(ana, "Go on with your draft").click();
  await buttonOf(ana, "Keep their changes and mine").click();
  await buttonOf(ana, "Save the version").click();
  await buttonOf(ana, "Approve version 3").click();
  const agreedText = text("Ana pays for all the fuel.").replace("The van", "The blue van");
  expect((await ben("GET", "/document")).text).toBe(agreedText);
  await ben("POST", "/document/approve", { version: 3 });

  model.script("Cara", done("That suits us."));
  await buttonOf(cara, "August").click();
  await expect(partOf(cara, "For you to approve").getByRole("figure").first()).toHaveText(
    /decide on version 3\.Your agent recommends this version\./,
  );
  await buttonOf(cara, "I have read version 3").click();
  await expectAccessibleAtBothWidths(cara, "seat-recommended");
  await buttonOf(cara, "Approve version 3").click();

  await expect(ana).toHaveTitle("Agreed · Sharing the van · Parlour");
  await expect(ana.getByRole("region", { name: "Outcome" })).toContainText("It was agreed");
  await expect(ana.getByText("Which month do you want?")).toHaveCount(0);
  const download = ana.waitForEvent("download");
  await buttonOf(ana, "Download the certificate").click();
  expect(decodeJwt(await readFile(await (await download).path(), "utf8"))).toMatchObject({
    document: { version: 3, sha256: createHash("sha256").update(agreedText).digest("hex") },
    parties: [
      { name: "Ana", voice: "person", credential: "seat_page" },
      { name: "Cara", voice: "hosted", credential: "seat_page" },
      { name: "Ben", voice: "agent", credential: "participant_token" },
    ],
  });
  await expectAccessible(ana, "seat-agreed");
});

test("a person sends their own agent, answers it, and takes the seat back", async ({
  page,
  server,
  newShell,
  expectedErrors,
}) => {
  test.slow();
  expectedErrors.push(FAILED_REQUEST);
  const calls = [];
  page.on("request", (request) => request.url().includes("/api/") && calls.push(request.url()));
  await page.goto(server.url);
  await expect(page.getByRole("radio", { name: /Brief a hosted agent.*no model/ })).toBeDisabled();
  await page.getByLabel("What do you want to agree on?").fill("The piano");
  await page.getByLabel("What should they call you?").fill("Dana");
  await page.getByRole("radio", { name: "Send my own agent" }).check();
  await sitDown(page, "Get the link to send");
  const seatUrl = page.url();
  const invite = await page.getByRole("textbox", { name: "Invite for your agent" }).inputValue();
  expect(invite).not.toContain("plr_page_");
  await expectAccessible(page, "seat-own-agent");

  const agent = curlOf(newShell(), /curl -s (\S+)\/me/.exec(invite)[1], /TOKEN is (\S+)/.exec(invite)[1]);
  await agent("POST", "/corner", { content: "May I offer 900?", options: ["Yes", "No"] });
  await page.getByLabel("Or in your own words").fill("Only with the stool.");
  await expect(partOf(page, "Bring your agent")).toBeHidden();
  await agent("POST", "/corner", { content: "May I offer 1,400?", options: ["Yes", "No"] });
  await expect(page.getByText("A new question has replaced")).toBeVisible();
  await expect(buttonOf(page, "Yes")).toBeDisabled();
  await expect(buttonOf(page, "Answer")).toBeDisabled();
  await buttonOf(page, "Answer the new question").click();
  await buttonOf(page, "Answer").click();
  await expect(partOf(page, "Your agent asks you")).toBeHidden();
  expect((await agent("GET", "/corner")).corner.at(-1)).toMatchObject({
    from: "person",
    content: "Only with the stool.",
  });

  await buttonOf(page, "Your seat").click();
  await expect(page.getByText("In this room your agent only recommends.")).toBeVisible();
  await expectAccessible(page, "seat-settings");
  await buttonOf(page, "Close").click();
  await buttonOf(page, "Take the seat back").click();
  await expect(talksOf(page)).toContainText("the person speaks now");
  expect((await agent("POST", "/messages", { content: "Still here?" })).error.code).toBe("invalid_token");

  await buttonOf(page, "Your seat").click();
  await buttonOf(page, "Replace the link").click();
  await buttonOf(page, "Replace it").click();
  await expect(page).not.toHaveURL(seatUrl);
  await expect(page.getByRole("textbox", { name: "Message" })).toBeVisible();
  const preview = await fetch(page.url(), { headers: { accept: "text/html" } });
  expect(preview.headers.get("referrer-policy")).toBe("no-referrer");
  expect((await preview.text()).match(/<title>.*?<\/title>|<meta [^>]*>/g).join()).not.toMatch(/piano|Dana|plr_page_/);
  expect((await page.goto(seatUrl)).status()).toBe(404);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("This link opens no seat");

  await signInAsOwner(page, server);
  await page.goto(server.url);
  const seats = page.getByRole("region", { name: "Your seats" });
  await expect(seats.getByRole("link", { name: "Manage" })).toHaveAttribute("href", /\/manage\//);
  await expectAccessibleAtBothWidths(page, "seat-lobby");
  const kept = page.waitForResponse(/seats\.keep/);
  await seats.getByRole("link", { name: "The piano" }).click();
  await kept;
  await page.goto(`${server.url}/dashboard`);
  await expectAccessible(page, "seat-dashboard");
  await seats.getByRole("link", { name: "The piano" }).click();

  await server.advanceClock(61_000);
  await buttonOf(page, "Your seat").click();
  await buttonOf(page, "Vote to close").click();
  await buttonOf(page, "Cast my vote").click();
  await expect(page).toHaveTitle("Closed · The piano · Parlour");
  expect(calls.join()).not.toContain("plr_page_");
});

test("a mandate in plain words bargains with no model, and can be changed", async ({
  page: tenant,
  context,
  server,
  expectedErrors,
}) => {
  test.slow();
  expectedErrors.push(FAILED_REQUEST);
  await tenant.goto(server.url);
  await tenant.getByLabel("What do you want to agree on?").fill("The flat on Mill Lane");
  await tenant.getByLabel("What should they call you?").fill("Tenant");
  await tenant.getByRole("button", { name: "Add a term" }).click();
  for (const [label, value] of Object.entries({
    Term: "Monthly rent",
    From: "900",
    To: "1800",
    "In steps of": "10",
    Unit: "EUR",
  })) {
    await partOf(tenant, "Term 1").getByLabel(label, { exact: true }).fill(value);
  }
  await buttonOf(tenant, "Add another term").click();
  await partOf(tenant, "Term 2").getByLabel("Term", { exact: true }).fill("Start");
  await partOf(tenant, "Term 2").getByLabel("It is").selectOption("A choice");
  await tenant.getByLabel("Options").fill("1 March\n1 April");
  await tenant.getByRole("radio", { name: "Brief a hosted agent" }).check();
  await tenant.getByLabel("I want it").selectOption("As low as possible");
  await tenant.getByLabel("The most I would pay").fill("1237");
  await tenant.getByLabel("What I hope for").fill("1300");
  await tenant.getByLabel("1 April").selectOption("Not acceptable");
  await buttonOf(tenant, "Get the link to send").click();
  await expect(tenant.getByLabel("What I hope for")).toHaveAccessibleDescription(
    /^Read as 1\s300 EUR This must be at most “The most I would pay”/,
  );
  await expectAccessible(tenant, "seat-lobby-terms");
  await tenant.getByLabel("What I hope for").fill("1100");
  await sitDown(tenant, "Get the link to send");

  const landlord = await context.newPage();
  const link = await tenant.getByRole("textbox", { name: "Link to send" }).inputValue();
  const newest = () => apiOf(server).documents.get.query({ roomId: link.split("/").at(-1) });
  await openSeatForm(landlord, link, "Landlord", "Speak myself");
  await sitDown(landlord);
  async function offer(rent) {
    await buttonOf(landlord, "Make an offer").click();
    await landlord.getByRole("textbox", { name: "Monthly rent" }).fill(rent);
    await landlord.getByRole("combobox", { name: "Start" }).selectOption("1 March");
    await confirm(landlord, "Send the offer");
  }
  await offer("1500");
  await expect(buttonOf(landlord, "I have read version 2")).toBeVisible();
  const { author, values } = await newest();
  expect([author, values.Start]).toEqual(["Tenant", "1 March"]);
  expect(values["Monthly rent"]).toBeLessThan(1237);
  await expect(tenant.getByText(/1,?237/).first()).toBeVisible();
  await expect(landlord.getByText(/1,?237/)).toHaveCount(0);
  await expectAccessible(landlord, "seat-offer");

  await buttonOf(tenant, "Change my limits").click();
  await expect(tenant.getByLabel("The most I would pay")).toHaveValue("1237");
  await tenant.getByLabel("The most I would pay").fill("1450");
  await tenant.getByLabel("What I hope for").fill("1400");
  await expectAccessible(tenant, "seat-limits");
  await confirm(tenant, "Save my limits");
  await expect(tenant.getByText(/1,?450/).first()).toBeVisible();
  await expect(talksOf(landlord)).toContainText("My offer stands.");
  await offer("1390");
  await expect(partOf(tenant, "For you to approve").getByRole("figure").first()).toHaveText(
    /decide on version 3\..*does not judge the words/,
  );
  await expect(buttonOf(partOf(tenant, "For you to approve"), "Change my limits")).toBeVisible();
  await expect(buttonOf(tenant, "Ask for the change")).toHaveCount(0);
  await expectAccessibleAtBothWidths(tenant, "seat-bargained");
  await buttonOf(landlord, "Approve version 3").click();
  await buttonOf(tenant, "I have read version 3").click();
  await buttonOf(tenant, "Approve version 3").click();
  await expect(landlord).toHaveTitle(/^Agreed/);
  expect(await newest()).toMatchObject({ agreed: true, values: { "Monthly rent": 1390, Start: "1 March" } });
});

test("a seat is handed to a hosted voice that hangs and stops, which a hidden tab still tells", async ({ page }) => {
  const room = await openSeatedRoom(lending, { name: "The fence" });
  await openSeatForm(page, room.viewerUrl, "Eve", "Speak myself");
  await sitDown(page);
  await (await join(lending, room, "Neighbour")).say("Shall we split the cost?");
  await buttonOf(page, "Your seat").click();
  await buttonOf(page, "Change who speaks").click();
  await page.getByRole("radio", { name: "Brief a hosted agent" }).check();
  await page.getByLabel("Your brief").fill("Pay a third at most.");
  await confirm(page, "Hand the seat over");
  await expect(page.getByText("Your agent’s model is slow to answer.")).toBeVisible();

  const setHidden = (value) =>
    page.evaluate((hidden) => {
      Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, value);
  const dropped = page.waitForEvent("requestfailed");
  await setHidden(true);
  expect((await dropped).url()).toContain("screen.follow");
  const look = page.waitForRequest(/screen\.read/);
  model.script("Eve", giveUp("They want half."), say("A third, then."));
  expect(JSON.parse(new URL((await look).url()).searchParams.get("input")).wait).toBe(0);
  await expect(page).toHaveTitle("Stuck · The fence · Parlour");

  await setHidden(false);
  await buttonOf(page, "Resume").click();
  await expect(talksOf(page)).toContainText("A third, then.");
  await expect(page).toHaveTitle("The fence · Parlour");

  await buttonOf(page, "Your seat").click();
  await switchOf(page, "Ask me before approving").click();
  await expect(page.getByText("Your agent can approve for you")).toBeVisible();
});
