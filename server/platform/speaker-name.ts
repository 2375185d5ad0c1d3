import type { z } from "zod";
import { nameKeyOf } from "./names";
import { text } from "./validation";

/** Line breaks, control codes and direction overrides would let a name rewrite the text around it. */
const DISRUPTIVE = /[\p{Cc}\u2028\u2029\u202A-\u202E\u2066-\u2069]/u;

export function speakerName(maxCodePoints: number): z.ZodString {
  return text(maxCodePoints)
    .refine((name) => nameKeyOf(name) !== "", "must not be empty")
    .refine((name) => !DISRUPTIVE.test(name.trim()), "must be one line, with no control characters");
}
