import { expect, test } from "vitest";
import { wordsOf, wordsToStore } from "./shared-words";

test("a stored filling gives the text that it gave when it was written", () => {
  const filling = {
    shown: [
      ["price", "1200.5"],
      ["day", "$& {{price}}"],
    ],
    ending: "\n\n- colour: red\n",
  };
  const template = "{{price}} EUR on {{ day }}, {{{price}}}";
  expect(wordsOf({ text: null, filling, source: { text: "The first offer", template } })).toEqual({
    text: "1200.5 EUR on $& {{price}}, {1200.5}\n\n- colour: red\n",
    template,
  });
});

test("a text that its filling would not give back is stored whole", () => {
  const terms = [{ key: "price", min: 0, max: 9, step: 1 }];
  const current = { version: 1, wordsFrom: null, text: "Pay 1.", template: "Pay {{price}}." };
  const { template } = current;
  const stored = (text) => wordsToStore(terms, current, { text, template, values: { price: 2 } });
  expect(stored("Pay 2.")).toEqual({ wordsFrom: 1, filling: { shown: [["price", "2"]], ending: "" } });
  expect(stored("Pay two.")).toEqual({ text: "Pay two.", template });
});
