import { expect, test } from "vitest";
import { edit, say, write } from "../../testing/scripted-model";
import { parseMove } from "./move";

test.each([
  ['{"move": "say", "text": "One\ntwo\tthree"}', "One\ntwo\tthree"],
  ['{"move": "say", "text": "It\'s {so}\r\n", "options": [],}', "It's {so}"],
  ["{move: 'say', text: 'Hello'}", "Hello"],
])("a slip in whole JSON is mended: %j", (answer, text) => expect(parseMove(answer).move.text).toBe(text));

test("no beginning of an answer is repaired into a move", () => {
  const whole = JSON.stringify({ ...edit([{ old: "a", new: "b }" }], 'It\'s {so}, "x" }\n]}'), options: ["}"] });
  for (const answer of [whole, whole.replace("\\n", "\n")]) {
    expect(parseMove(answer, "a")).toHaveProperty("move");
    for (let end = 0; end < answer.length; end++)
      expect(parseMove(answer.slice(0, end), "a")).toHaveProperty("problem");
  }
});

test("edits become the whole new document", () => {
  const edits = [
    { old: " 900", new: " $& 950" },
    { old: "", new: "" },
    { old: ", cash", new: "" },
  ];
  expect(parseMove(JSON.stringify(edit(edits, "")), "Price: 900, cash.")).toEqual({
    move: { kind: "write_document", text: "", document: "Price: $& 950.", options: [] },
  });
});

test.each([
  [edit([{ old: "c", new: "d" }]), "a b", "not in the text"],
  [edit([{ old: "a", new: "d" }]), "a a", "more than once"],
  [edit([{ old: "a", new: "d" }]), undefined, "no document"],
  [edit([{ old: "a", new: "" }]), "a", "1 to 200000"],
  [edit([{ old: "a", new: "x".repeat(30_000) }]), `a ${"b".repeat(170_000)}`, "1 to 200000"],
  [{ ...write("Whole"), edits: [{ old: "a", new: "d" }] }, "a", "beside `edits`"],
  [edit([]), "a", "whole document"],
])("edits that cannot be made are explained (%#)", (move, document, cause) =>
  expect(parseMove(JSON.stringify(move), document).problem).toContain(cause),
);

test("a pass says nothing", () => {
  expect(parseMove(JSON.stringify({ ...say("Not for me."), move: "pass" })).move).toMatchObject({
    kind: "pass",
    text: "",
  });
});
