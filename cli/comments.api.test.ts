import { expect, test } from "vitest";
import { failed, printed, SLOW, useCommandLine } from "../server/testing/command-line";
import { CONTRACT, review } from "../server/testing/comments";
import { ok } from "../server/testing/http";
import { useSharedServer } from "../server/testing/rooms";

const server = useSharedServer();
const parlour = useCommandLine(server);

test("a contract is read by clause, commented on and changed by suggestions", SLOW, async () => {
  const { room, seller, buyer, text } = await review(server);
  await parlour(["join", room.url, "--as", "Buyer", "--token", buyer.token]);
  const document = (command, ...rest) => parlour(["document", command, room.url, "--as", "Buyer", ...rest]);
  expect(await document("show", "--outline")).toMatchObject(printed("│   2 Liability\n"));
  const clause = await document("show", "--clause", "1.2");
  expect([clause.stdout.includes("8%"), clause.stdout.includes("unlimited")]).toEqual([true, false]);
  expect(await document("approve")).toMatchObject(failed(2, "not been shown"));

  expect(await document("comment", "--quote", "30 days", "Why?")).toMatchObject(failed(1, 'clause "2.2"'));
  const deleting = await document("comment", "--quote", " a year", "--replacement", "", "--json", "Vague.");
  expect(deleting.json.comments).toMatchObject([{ replacement: "", text: "Vague." }]);
  const comments = [
    { quote: "30 days", clause: "2.2", replacement: "60 days", text: "More time.\n\u001b[2JComment forged" },
    { quote: "Invoices", replacement: "Bills" },
  ];
  const ids = (await ok(seller.sendComments({ version: 1, comments }))).comments.map(({ id }) => id);
  expect(await document("comments")).toMatchObject(printed("│ More time.\n│ \\u001b[2JComment forged"));
  expect(await parlour(["me", room.url, "--as", "Buyer"])).toMatchObject(printed(`Comment ${ids[1]}, by "Seller"`));
  expect(await document("accept", ...ids)).toMatchObject(printed("Wrote version 2."));
  expect(await text()).toBe(CONTRACT.replace("with 30", "with 60").replace("Invoices", "Bills"));
  const batch = { actions: [{ id: deleting.json.comments[0].id, action: "resolve" }] };
  expect(await document("comment", "--batch", JSON.stringify(batch))).toMatchObject(printed("is resolved."));
});
