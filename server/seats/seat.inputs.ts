import { z } from "zod";
import { mandateSchema } from "../agents/bargainer/mandate.inputs";
import { briefFields } from "../agents/brief.inputs";
import { remoteAgent } from "../agents/remote/remote.inputs";
import { agentsKey } from "../keys/key.inputs";
import { cursor } from "../room/log/message.inputs";
import { idempotencyKey, joinRoomInput, roomRef, seatRequest } from "../room/room.inputs";
import { voice } from "../room/room.types";

export const hostedRequest = z
  .strictObject({
    ...briefFields,
    brief: briefFields.brief.nullish(),
    appId: z
      .string()
      .nullish()
      .describe("An app of your own organization, whose model and budget it uses in place of the server's."),
  })
  .refine(({ brief, mandate }) => brief ?? mandate, {
    path: ["brief"],
    error: "is required, unless there is a `mandate`",
  });
export type HostedRequest = z.infer<typeof hostedRequest>;

const voiceFields = {
  voice: voice.nullish().describe("By default `agent`, or else `hosted` or `a2a` where that field is given."),
  hosted: hostedRequest.nullish().describe("Has Parlour run an agent for the seat."),
  a2a: remoteAgent.nullish().describe("Has Parlour call your own A2A agent whenever it is the seat's turn."),
  mandate: mandateSchema
    .nullish()
    .describe("Limits on the room's terms, which no agent of this seat can pass. Only the seat's page changes them."),
};

const publicKey = agentsKey.nullish();

export const joinRequest = seatRequest.extend({ ...voiceFields, publicKey });
export const joinInput = joinRoomInput.extend({ ...voiceFields, publicKey });
export type JoinInput = z.infer<typeof joinInput>;

/** Without `hosted` or `a2a`, that voice goes on with the brief or the address that it had. */
export const voiceInput = roomRef.extend({ ...voiceFields, voice });
export type VoiceInput = z.infer<typeof voiceInput>;

export const mandateInput = roomRef.extend({ mandate: mandateSchema });
export type MandateInput = z.infer<typeof mandateInput>;

export const seatSettings = z.object({
  personApproves: z.boolean().nullish().describe("An agent may switch it on. Only the seat's page switches it off."),
  publicKey,
});
export const seatSettingsInput = roomRef.extend(seatSettings.shape);
export type SeatSettingsInput = z.infer<typeof seatSettingsInput>;

/** Only the server passes `key`, to render a page. A browser sends it in a header, which keeps it out of URLs. */
export const seatKeyInput = z.object({ key: z.string().optional() });

export const openSeatInput = seatKeyInput.extend({ cornerSince: cursor.default(0) });
export type OpenSeatInput = z.infer<typeof openSeatInput>;

export const lookInput = roomRef.extend({ version: cursor });
export type LookInput = z.infer<typeof lookInput>;

export const takeLinkInput = z.object({ idempotencyKey: idempotencyKey.nullish() });
