import { z } from "zod";
import { roomSettings } from "../room/room.inputs";

export const reopenRequest = z.object({
  participant: z.string().nullish().describe("The id or name of one to remove first. Its name is freed."),
  password: roomSettings.shape.password.describe("Becomes the room's password. A room that was ever listed needs one."),
});
export type ReopenRequest = z.infer<typeof reopenRequest>;
