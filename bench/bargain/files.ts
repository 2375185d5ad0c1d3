// Reads public sets of problems, which are not part of Parlour. A file has one problem on each line, as JSON.
import { existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { z } from "zod";
import type { Mandate } from "../../server/agents/bargainer/mandate";
import type { Problem } from "./problems";
import { splitSchema, type Split } from "./splits";

const USUAL_FILES = ["../shared/data/deal-or-no-deal.jsonl", "../shared/data/anac-domains.jsonl"];

const sideSchema = z
  .object({
    weights: z.array(z.number().min(0)),
    scores: z
      .array(z.array(z.number().min(0).max(1)).min(2).max(20))
      .min(1)
      .max(12),
  })
  .refine(({ weights, scores }) => weights.length === scores.length, "Each term needs a weight and scores")
  .refine(({ scores }) => scores.reduce((ways, { length }) => ways * length, 1) <= 1e6, "Too many possible offers");
type Side = z.infer<typeof sideSchema>;

const sizesOf = ({ scores }: Side): string => scores.map(({ length }) => length).join();

function mandateOf({ weights, scores }: Side): Mandate {
  const wishes = scores.map((each, term) => ({
    weight: weights[term],
    scores: Object.fromEntries(each.map((score, option) => [`option ${option}`, score])),
  }));
  return Object.fromEntries(wishes.map((wish, term) => [`term${term}`, wish]));
}

/** A problem of the Automated Negotiating Agents Competition. A mandate cannot say its discounts or reservation values. */
const domainSchema = z
  .object({ sides: z.tuple([sideSchema, sideSchema]) })
  .refine(({ sides }) => sizesOf(sides[0]) === sizesOf(sides[1]), "Both sides must score the same options")
  .transform(({ sides: [first, second] }): Problem => ({
    terms: first.scores.map((each, term) => ({ key: `term${term}`, options: each.map((_, at) => `option ${at}`) })),
    mandates: [mandateOf(first), mandateOf(second)],
  }));

/** With no file named, it reads the usual ones where they exist. */
export function readProblems(files: string[]): { splits: Split[]; domains: Problem[] } {
  // npm runs a script in the package's folder, and a file is named from where the command was typed.
  const named = files.map((file) => resolve(process.env.INIT_CWD ?? "", file));
  const [splits, domains]: [Split[], Problem[]] = [[], []];
  for (const path of named.length > 0 ? named : USUAL_FILES.filter((usual) => existsSync(usual))) {
    if (!existsSync(path)) throw new Error(`There is no file ${path}.`);
    const text = new TextDecoder().decode(readFileSync(path));
    if (text.trim() === "") throw new Error(`${path} holds no problems.`);
    for (const [index, line] of text.split("\n").entries()) {
      if (line.trim() === "") continue;
      try {
        const json: unknown = JSON.parse(line);
        if (Object.hasOwn(Object(json) as object, "sides")) domains.push(domainSchema.parse(json));
        else splits.push(splitSchema.parse(json));
      } catch (error) {
        const cause = error instanceof z.ZodError ? z.prettifyError(error) : "It is not JSON.";
        throw new Error(`Line ${index + 1} of ${path} cannot be read. ${cause}`);
      }
    }
  }
  return { splits, domains };
}
