import { z } from "zod";
import { REQUIREMENT_NAMES } from "./requirements";

export const requirement = z.enum(REQUIREMENT_NAMES);

const spellingsIn = (given: string): string[] =>
  given.split(",").map((each) => each.trim().toLowerCase().replace(/[ -]/, "_"));

/** A query or a form gives the list as one text, with commas. */
export const requirementList = z
  .preprocess(
    (given: string | string[]) =>
      [given].flat().flatMap((each) => (typeof each === "string" ? spellingsIn(each) : each)),
    z.array(requirement).overwrite((given) => requirement.options.filter((each) => given.includes(each))),
  )
  .nullish()
  .describe(
    "Rules of approval, which never change. `person`: only a seat's page approves. `all_seats`: every seat is taken, and each holder is a party. `email`: each party's person confirms an address. `signature`: each party signs with its own key.",
  );
