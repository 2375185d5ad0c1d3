import { readFile, writeFile } from "node:fs/promises";
import { describe, expect, test } from "vitest";
import { failed, printed, SLOW, useCommandLine } from "../../testing/command-line";
import { CONTRACT, review } from "../../testing/comments";
import { download, upload } from "../../testing/files";
import { del, get, ok, outcome, request } from "../../testing/http";
import * as office from "../../testing/libre-office";
import { connectMcp } from "../../testing/mcp";
import { canRun } from "../../testing/programs";
import { useSharedServer } from "../../testing/rooms";
import { SUPPLY } from "../../testing/sample-contracts";
import { addComment, commentsIn, editParts, partsOf, retype, trackedIn } from "../../testing/word-processor";

const server = useSharedServer();
const parlour = useCommandLine(server);

async function wordAt(url, headers) {
  const { status, bytes } = await download(url, headers);
  expect(status).toBe(200);
  return bytes;
}

/** A room under review, with the ways to Word and back. */
async function withWord(settings, first) {
  const made = await review(server, settings, first);
  const { room, buyer, document } = made;
  return {
    ...made,
    word: (query = "") => wordAt(`${room.api}/document.docx?${query}`),
    async bringBack(body, query = "") {
      const { version } = await ok(document());
      return request("PUT", `${room.api}/document?baseVersion=${version}&${query}`, { body, token: buyer.token });
    },
  };
}

/** Version 3 has a change by each party. A question with its answer and a suggestion are open, and one comment is not. */
async function negotiated() {
  const made = await withWord();
  const { seller, buyer } = made;
  await ok(seller.actOn(await ok(buyer.comment(1, "8%", { replacement: "4%" })), "accept"));
  await ok(seller.write(2, { edits: [{ old: "Either party", new: "The Supplier" }] }));
  const question = await ok(buyer.comment(3, "unlimited", { text: "Why no cap?" }));
  await ok(seller.actOn(question, "reply", { text: "It is usual." }));
  await ok(buyer.comment(3, "within 30 days", { replacement: "within 60 days" }));
  return { ...made, question };
}
const CHANGES = ["Buyer -8", "Buyer +4", "Seller -Either party", "Seller +The Supplier"];

describe("a redline", () => {
  test("has each change under its author's name and the open comments, at every door", SLOW, async () => {
    const { room, word } = await negotiated();
    const { use } = await connectMcp(server);
    const { word_url: linked } = await use("read_document", { room_url: room.url, diff_from: 1 });
    const path = parlour.pathOf("redline.docx");
    const saving = ["document", "word", room.url, "--diff-from", "1", "--output", path];
    expect(await parlour(saving)).toMatchObject(printed("Saved version 3"));
    const watched = await wordAt(`${server.url}/${room.watchId}/document.docx?diffFrom=1`);

    for (const file of [await word("diffFrom=1"), await wordAt(linked), await readFile(path), watched]) {
      expect(await trackedIn(file)).toEqual(CHANGES);
      expect(await commentsIn(file)).toEqual([
        { author: "Buyer", text: "Why no cap?", on: "unlimited" },
        { author: "Seller", text: "It is usual.", on: "unlimited" },
        { author: "Buyer", text: "Suggests instead: “within 60 days”", on: "within 30 days" },
      ]);
    }
    expect(await trackedIn(await word())).toEqual([]);
    expect(await trackedIn(await word("version=2&diffFrom=1"))).toEqual(CHANGES.slice(0, 2));
    expect(await outcome(get(`${room.api}/document.docx?diffFrom=9`))).toMatch(/^404/);
    expect(await parlour(["document", "word", room.url, "--version", "9"])).toMatchObject(failed(1, "version"));
  });

  test("never shows a watcher the room's id, and a party can fetch it from its copy", async () => {
    const { room, seller, buyer, text, bringBack } = await withWord();
    await ok(seller.write(1, `${CONTRACT}\nWe met at ${room.url}.\n`));
    await ok(buyer.comment(2, room.id, { text: `Is ${room.id} secret?` }));
    const watched = await wordAt(`${server.url}/${room.watchId}/document.docx?diffFrom=1`);
    expect(Object.values(await partsOf(watched)).join("")).not.toContain(room.id.slice(0, 8));
    const before = await text();
    expect((await ok(bringBack(await retype(watched, "8%", "5%")))).comments).toBeUndefined();
    expect(await text()).toBe(before.replace("8%", "5%"));

    for (const party of [seller, buyer]) await ok(party.approve(3));
    await ok(del(room.manageUrl));
    const kept = await wordAt(`${room.api}/document.docx`, { authorization: `Bearer ${buyer.token}` });
    expect((await partsOf(kept))["word/document.xml"]).toContain("5%");
  });
});

describe("a file that comes back", () => {
  test("untouched changes nothing, even after its comments were closed and the text has moved on", async () => {
    const { room, seller, buyer, question, word, bringBack, document } = await negotiated();
    const files = [await word(), await word("diffFrom=1")];
    await ok(seller.approve(3));
    const [before, log] = [await ok(document()), await room.log()];
    for (const file of files) {
      const { status, body } = await bringBack(file);
      expect([status, body]).toEqual([200, { version: 3, sha256: before.sha256, unchanged: true, warnings: [] }]);
    }
    expect([await ok(document()), await room.log()]).toEqual([before, log]);

    await ok(buyer.actOn(question, "resolve"));
    await ok(seller.write(3, { edits: [{ old: "**unlimited**", new: "capped" }] }));
    const later = await room.log();
    expect(await ok(bringBack(files[1]))).toMatchObject({ version: 4, unchanged: true });
    expect(await room.log()).toEqual(later);
  });

  test("brings the lawyer's edits and comments once, under the name of the party who sent it", async () => {
    const { room, seller, buyer, word, bringBack, text, listed, document } = await negotiated();
    const schedule = await ok(upload(room.api, "prices.csv", "1,2", { token: seller.token }));
    await ok(seller.write(3, { files: [schedule.id] }));
    let file = await retype(await word("diffFrom=1"), "of notice", "of written notice");
    file = await addComment(file, { author: "Seller", text: "We accept all of it.", words: "Late sums" });
    file = await addComment(file, { id: 901, author: "Jo", text: "Not here&#1;.", replyTo: 0 });
    const expected = (await text()).replace("of notice", "of written notice");

    expect(await ok(bringBack(file, "preview=true"))).toMatchObject({ text: expected, comments: 2 });
    expect(await ok(bringBack(file))).toMatchObject({
      version: 5,
      comments: 2,
      warnings: [
        expect.stringContaining("tracked changes were accepted"),
        expect.stringContaining("original file still holds comments"),
      ],
    });
    expect(await ok(document())).toMatchObject({ text: expected, author: "Buyer", files: [{ name: "prices.csv" }] });
    const { comments } = await listed("status=open");
    expect(comments).toMatchObject([
      { replies: [{ author: "Seller" }, { author: "Buyer", text: expect.stringMatching(/"Jo": Not here⟦U\+0001⟧/) }] },
      { replacement: "within 60 days" },
      { authorId: buyer.id, quote: "Late sums", text: 'From Word, under the name "Seller": We accept all of it.' },
    ]);
    for (const again of [file, await word("diffFrom=1")]) expect((await bringBack(again)).status).toBe(200);
    expect((await listed("status=open")).comments).toEqual(comments);
  });

  test("is saved and sent back with the command line", SLOW, async () => {
    const { room, buyer, text } = await negotiated();
    const [path, before] = [parlour.pathOf("edited.docx"), await text()];
    const run = (command, ...rest) => parlour(["document", command, room.url, "--as", "Buyer", ...rest]);
    await parlour(["join", room.url, "--as", "Buyer", "--token", buyer.token]);
    await run("word", "--diff-from", "1", "--output", path);
    expect(await run("write", path)).toMatchObject(printed("no version was written"));
    await writeFile(path, await retype(await readFile(path), "Late sums", "Undisputed sums"));
    expect(await run("write", path)).toMatchObject(printed("Wrote version 4"));
    expect(await text()).toBe(before.replace("Late sums", "Undisputed sums"));
  });

  test("with only a comment costs no approval", async () => {
    const { seller, word, bringBack, document } = await negotiated();
    await ok(seller.approve(3));
    const before = await ok(document());
    await ok(bringBack(await addComment(await word(), { author: "Jo", text: "Which?", words: "Invoices" })));
    expect(await ok(document())).toMatchObject({ ...before, openComments: 3 });
  });

  test("is merged with later versions, unless both change the same words", async () => {
    const { seller, word, bringBack, text } = await withWord();
    const file = await word();
    const second = CONTRACT.replace("8%", "9%");
    await ok(seller.write(1, second));
    const refused = await bringBack(await retype(file, "8%", "2%"));
    expect([await outcome(refused), refused.text]).toEqual(["409 conflicting_edits", expect.stringContaining("8%")]);
    await ok(bringBack(await retype(file, "Late sums", "Undisputed sums")));
    expect(await text()).toBe(second.replace("Late sums", "Undisputed sums"));
  });

  test("keeps the placeholders of a room's terms, and offers a figure that was changed", async () => {
    const terms = [{ key: "days", min: 10, max: 90, step: 5 }];
    const template = CONTRACT.replace("within 30", "within {{days}}");
    const { word, bringBack, document } = await withWord({ terms }, { text: template, values: { days: 30 } });
    expect((await bringBack(await word())).status).toBe(200);
    await ok(bringBack(await retype(await retype(await word(), "within 30", "within 45"), "8%", "5%")));
    expect(await ok(document())).toMatchObject({ template: template.replace("8%", "5%"), values: { days: 45 } });
  });

  test("gives only its own words, whatever its mark says", async () => {
    const other = await withWord({}, "The secret price is 7,000.");
    const markOf = async (file) => /\d+ [\da-f]{64}/.exec((await partsOf(file))["docProps/custom.xml"])[0];
    const foreign = await markOf(await other.word());
    const { seller, word, bringBack } = await withWord();
    const file = await retype(await word(), "8%", "5%");
    await ok(seller.write(1, `${CONTRACT}\nIrish law governs.\n`));
    for (const mark of [foreign, foreign.replace(/^1/, "999999999"), foreign.replace(/^1/, "0"), other.room.id]) {
      const own = await markOf(file);
      const forged = await editParts(file, { "docProps/custom.xml": (xml) => xml.replace(own, mark) });
      expect(await ok(bringBack(forged, "preview=true"))).toEqual({
        text: CONTRACT.replace("8%", "5%"),
        warnings: [expect.stringContaining("replaces all of version 2")],
      });
    }
  });
});

test.skipIf(!canRun("soffice"))("a lawyer reviews a redline in LibreOffice", SLOW, async () => {
  const { seller, buyer, word, bringBack } = await withWord({}, SUPPLY);
  const second = SUPPLY.replace("30 days", "45 days")
    .replace("## 1. Payment ##\r\n\r\n", "")
    .replace("    (a) Disputed", "1.2 Disputed")
    .replace(/Widgets.*\r\n/, "")
    .replace("Signed:", "Irish law governs.\r\n\r\nSigned:");
  await ok(buyer.write(1, second));
  await ok(
    seller.actOn(await ok(buyer.comment(2, "pallets", { text: "Whose?\nAnd when?" })), "reply", { text: "Ours." }),
  );
  const [clean, file] = [await word(), await word("diffFrom=1")];
  const edits = [
    office.typeOver("the dock", "the yard"),
    office.deleteParagraph("Liability is"),
    office.addParagraphAfter("Between", "Both are companies."),
    office.commentOn("inspects", "Jo Counsel", "Within how long?"),
  ];
  const [resaved, redline, accepted, rejected, ...edited] = await office.editInLibreOffice([
    { file: clean },
    { file },
    { file, steps: [office.ACCEPT_ALL] },
    { file, steps: [office.REJECT_ALL] },
    ...[true, false].map((isOn) => ({ file, steps: [office.tracking(isOn), ...edits] })),
  ]);
  const previewOf = (each) => ok(bringBack(each, "preview=true"));

  expect(await trackedIn(redline)).toEqual(expect.arrayContaining(["Buyer -30", "Buyer +45", "Buyer -1. Payment"]));
  expect(await commentsIn(redline)).toEqual(expect.arrayContaining(await commentsIn(file)));
  for (const each of [accepted, rejected]) expect(await trackedIn(each)).toEqual([]);
  for (const each of [resaved, redline, accepted])
    expect(await previewOf(each)).toEqual({ text: second, unchanged: true, warnings: [] });
  // Lines that come back from a deletion have the plainest spelling of their Markdown.
  expect((await previewOf(rejected)).text.split(/[\r\n]+/)).toEqual(
    SUPPLY.replace("Payment ##", "Payment")
      .replace(/Widgets.*/, "| Widgets | 10 | 1,200.50 |")
      .split(/[\r\n]+/),
  );
  const expected = second
    .replace("the dock", "the yard")
    .replace("> Liability is unlimited for fraud.\r\n\r\n", "")
    .replace("#use).\r\n", "#use).\r\n\r\nBoth are companies.\r\n");
  for (const each of edited) expect(await previewOf(each)).toMatchObject({ text: expected, comments: 1 });
});
