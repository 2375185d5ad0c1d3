import { z } from "zod";
import { speakerName } from "../platform/speaker-name";
import { isLoopbackHost } from "../room/room-address";
import { text } from "../platform/validation";

// How an app shows its sides' pages as its own. The pages import this file too.

const MOST_ORIGINS = 10;

/** A host goes into a Content-Security-Policy, where a star, a quote or a semicolon would have a meaning. */
function isOwnAddress(given: string): boolean {
  const url = URL.parse(given);
  if (!url || url.username || url.password || !/^[a-z\d.-]+$/.test(url.hostname)) return false;
  return url.protocol === "https:" || (url.protocol === "http:" && isLoopbackHost(url.hostname));
}

const address = text(1000)
  .trim()
  .refine(isOwnAddress, { error: "must be an https address with no wildcard, or http on localhost", abort: true });

const origin = address
  .refine((given) => `${new URL(given).origin}/` === new URL(given).href, {
    error: "must be an origin with no path, such as https://shop.example.com",
    abort: true,
  })
  .overwrite((given) => new URL(given).origin);

export const framing = z.strictObject({
  origins: z
    .array(origin)
    .max(MOST_ORIGINS, `must list at most ${MOST_ORIGINS} origins`)
    .describe("The sites that may frame the pages of your sides. With none, the pages only take your name and looks."),
  name: speakerName(60).trim().describe("It heads the page, in place of Parlour's navigation."),
  logo_url: address.nullish(),
  color: z
    .string()
    .trim()
    .toLowerCase()
    .regex(/^#?(?:[\da-f]{3}){1,2}$/, "must be a colour in hexadecimal, such as #0a66c2")
    .overwrite((color) => color.replace(/^#?/, "#"))
    .nullish()
    .describe("For buttons and links. It is darkened or lightened until it is readable."),
  return_url: address.nullish().describe("The page links back to it, with `room_id` and `side` added to its query."),
});
export type Framing = z.infer<typeof framing>;

export const framingReply = z.strictObject({ framing: framing.nullable() });
export type FramingReply = z.infer<typeof framingReply>;

/** What one side's page needs to know of its app. `side` is the app's own `ref`. */
export type SideFraming = Framing & { room_id: string; side: string };

/** The request header in which proxy.ts hands that to the layout. */
export const FRAMING_HEADER = "x-parlour-framing";
