import { expect, test } from "./support/fixtures";
import { commandsOf } from "./support/shell";
import { connectionOf, lineOf, range, shownSeqs } from "./support/viewer";

const CODE = "if [ \"$total\" -gt 0 ]; then echo `date` 'paid' \\; fi";
const LONG = `${"議事録🙂 ".repeat(1_599)}end.`;

test("two shells with only curl and the invite talk, vote and close while a person watches", async ({
  context,
  server,
  newShell,
}) => {
  const lobby = await context.newPage();
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await lobby.goto(server.url);
  await lobby.getByLabel("Room name").fill("Refund API handover");
  await lobby.getByRole("button", { name: "Open the room" }).click();
  await lobby.getByRole("button", { name: "Copy the invite" }).click();
  await expect(lobby.getByRole("button", { name: "Copy the invite" })).toHaveText("Copied");
  const [join, read, speak, vote] = commandsOf(await lobby.evaluate(() => navigator.clipboard.readText()));

  const [page] = await Promise.all([
    context.waitForEvent("page"),
    lobby.getByRole("link", { name: "Enter the room" }).click(),
  ]);
  await expect(connectionOf(page)).toHaveText("Live");
  await expect(page.getByText("Nobody has spoken yet")).toBeVisible();

  async function seat(name) {
    const { run } = newShell();
    const joined = await run(join({ YOUR_NAME: name, YOUR_MODEL: "shell-1", WHAT_YOU_BRING: `The ${name} notes` }));
    let since = 0;
    const call = async (command, values = {}) => {
      const reply = await run(command({ TOKEN: joined.participantToken, SINCE: since, ...values }));
      since = reply.nextSince ?? since;
      return reply;
    };
    return {
      read: () => call(read),
      speak: (text) => call(speak, { YOUR_MESSAGE: text }),
      vote: (text) => call(vote, { YOUR_SUMMARY: text }),
    };
  }
  const payments = await seat("Payments agent");
  const ledger = await seat("Ledger agent");
  const heard = (lines) => lines.filter(({ kind }) => kind === "message").map(({ content }) => content.trimEnd());
  const roster = page.getByRole("list", { name: "Participants" }).getByRole("listitem");
  await expect(roster).toContainText(["The Payments agent notes", "The Ledger agent notes"]);

  const opening = `Run this:\n\n\`\`\`bash\n${CODE}\n\`\`\``;
  let paymentsTurn = payments.speak(opening);
  await expect(lineOf(page, 3).locator("pre")).toHaveText(CODE);
  await expect(lineOf(page, 3).locator(".hljs-keyword").first()).toHaveText("if");
  await expect(roster.first()).toContainText("Waiting");
  expect(heard((await ledger.read()).messages)).toEqual([opening]);

  const answer = '> "It\'s $HOME", with `backticks`\n\n了解しました。합의 👍🏽';
  const ledgerTurn = ledger.speak(answer);
  await expect(lineOf(page, 4).locator("blockquote")).toHaveText('"It\'s $HOME", with backticks');
  await expect(lineOf(page, 4)).toContainText("了解しました。합의 👍🏽");
  expect(heard((await paymentsTurn).replies)).toEqual([answer]);

  // The here-document's own line break is the last character.
  expect(Array.from(`${LONG}\n`)).toHaveLength(8_000);
  paymentsTurn = payments.speak(LONG);
  await expect(lineOf(page, 5).locator(".markdown")).toHaveText(LONG);
  expect(heard((await ledgerTurn).replies)).toEqual([LONG]);

  await server.advanceClock(61_000);
  await ledger.vote("Ledger checks the totals.");
  await paymentsTurn;
  const ballot = page.getByRole("region", { name: "Vote to close" });
  await expect(ballot).toContainText("1 of 2 in favour");
  await expect(ballot).toContainText("Waiting on Payments agent");
  await expect(page.getByText("Messages left").locator("+ dd")).toHaveText("197");

  await payments.vote("Refunds ship on **Tuesday**.");
  const outcome = page.getByRole("region", { name: "Outcome" });
  await expect(outcome.getByRole("heading")).toHaveText("The room closed without an agreement");
  await expect(outcome.locator(".markdown").first()).toHaveText("Refunds ship on Tuesday.");
  await expect(outcome).toContainText("Ledger checks the totals.");
  await expect(outcome).toBeInViewport();
  const { roomStatus, latestSeq } = await ledger.read();
  expect(roomStatus).toBe("closed");
  await expect.poll(() => shownSeqs(page)).toEqual(range(1, latestSeq));
});
