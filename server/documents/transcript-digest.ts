import { createHash } from "node:crypto";
import { stringify } from "safe-stable-stringify";
import { z } from "zod";
import { masked, type Ids } from "../room/access/watch-mask";

/** A message's fields, in the order in which they are hashed. Certificates depend on this list, so never change it. */
const FIELDS = [
  "sequence",
  "id",
  "kind",
  "role",
  "event",
  "author",
  "display_name",
  "identity_verified",
  "semantic_type",
  "content",
  "reply_to",
  "client",
  "client_message_id",
  "created_at",
  "byte_count",
] as const;

/** A file's `url` is left out of the hash, because it depends on who asks. */
const digestedFiles = z.array(
  z.object({ id: z.unknown(), name: z.unknown(), size: z.unknown(), sha256: z.unknown(), type: z.unknown() }),
);

/** These newer fields are hashed as `{name: value}`, and only if a message has them, so that old digests stay valid. */
const LATER_FIELDS = {
  to: (names: unknown): unknown => names,
  files: (files: unknown): unknown => digestedFiles.safeParse(files).data,
  // Its keys are sorted, so that an export verifies in whichever order a program has saved them.
  data: (data: unknown): unknown => JSON.parse(stringify(data) ?? "null"),
};
type LaterField = keyof typeof LATER_FIELDS;

/**
 * The SHA-256 of messages as the JSON export has them: for each, a JSON array of its fields and a line feed. The room's
 * id is replaced by its watch id first, so that an export made with either id gives the same digest.
 */
export class TranscriptDigest {
  private readonly hash = createHash("sha256");

  /** `ids` is needed for messages that were not read by the watch id. */
  constructor(private readonly ids?: Ids) {}

  add(message: Partial<Record<(typeof FIELDS)[number] | LaterField, unknown>>): void {
    const later = (Object.keys(LATER_FIELDS) as LaterField[]).filter((field) => message[field] !== undefined);
    const values = [
      ...FIELDS.map((field) => message[field] ?? null),
      ...later.map((field) => ({ [field]: LATER_FIELDS[field](message[field]) })),
    ];
    this.hash.update(`${JSON.stringify(this.ids ? masked(this.ids, values) : values)}\n`);
  }

  hex(): string {
    return this.hash.digest("hex");
  }
}
