import { createHash, randomUUID } from "node:crypto";
import type { Keyring } from "../../platform/secrets/keyring";
import type { Uses } from "../../room/services";
import { afterFailure, afterMalformed, type Outcome } from "../outcomes";
import { momentOf, unlessOutdated, type Moment, type PlannedMove, type Turn } from "../turn";
import { parseAnswer } from "./acts";
import { newsFor } from "./news";
import { afterRefusal, playAnswer } from "./play-answer";
import type { Said } from "./read-reply";
import { freshState, type RemoteState } from "./remote-state";
import type { RemoteAgent } from "./remote.inputs";

/** A task is checked again after a quarter of the time that it has taken so far, within these bounds. */
const CHECK_MS = { least: 200, most: 30_000 };
const LONGEST_TASK_MS = 3_600_000;
const TOO_SLOW = { kind: "refused", detail: "The agent's task was not done in an hour." } as const;

/** Stores the state in the commit of the outcome, so that an answer is carried out once or not at all. */
function remembering(state: RemoteState, outcome: Outcome): Outcome {
  return async (voices, voice) => {
    await voices.update([voice], { remoteState: JSON.stringify(state) });
    await outcome(voices, voice);
  };
}

/** Waits as a retry does, so that a slow task holds no call open and outlasts a restart. */
function checkLater(since: number): Outcome {
  return async (voices, voice) => {
    const tookMs = Date.now() - since;
    // The last check comes when the hour is up, and no later.
    const delayMs = Math.max(Math.min(tookMs / 4, CHECK_MS.most, LONGEST_TASK_MS - tookMs), CHECK_MS.least);
    await voices.retry(voice, { lastFailure: null }, delayMs);
    await voices.update([voice], { callAt: new Date(since) });
  };
}

/** The news counts as answered only if the answer is carried out. Otherwise it is sent again, with the reason. */
function afterSaid(keyring: Keyring, state: RemoteState, said: Said, sent: Moment): PlannedMove {
  const answer = parseAnswer(said);
  if ("problem" in answer) return { outcome: remembering(state, afterMalformed(answer.problem)) };
  const play = remembering({ ...state, answered: sent }, playAnswer(keyring, answer));
  return {
    outcome: remembering({ ...state, wasOutdated: true }, unlessOutdated(sent, play)),
    ifRefused: (refusal) => remembering(state, afterRefusal(refusal)),
  };
}

/** Makes one step of a remote agent's turn: sends it the news, or checks the task that it is working on. */
export async function askRemote(
  { db, keyring, outbound }: Uses<"db" | "keyring" | "outbound">,
  turn: Turn,
  agent: RemoteAgent,
  state: RemoteState,
): Promise<PlannedMove> {
  // The SDK is loaded by the first call, so that a server with no remote agents never pays for it.
  const { AgentCaller } = await import("./call-agent");
  const caller = new AgentCaller(outbound, agent, turn.signal);
  const { since, sent } = state.following ?? { since: Date.now(), sent: momentOf(turn.room, turn.voice.seatId) };
  const news = state.following ? {} : await newsFor(db.prisma, turn, state);
  const messageId = createHash("sha256")
    .update(state.nonce + JSON.stringify(news))
    .digest("hex")
    .slice(0, 32);
  const reply = await (state.following && state.task
    ? caller.check(state, state.task.id)
    : caller.send(state, messageId, news));
  if ("failure" in reply) {
    // An agent that has lost its task may have lost all, so it gets a new conversation from the start.
    return { outcome: remembering(reply.forgot ? freshState(state.host) : state, afterFailure(reply.failure)) };
  }

  const { said, ended, task, contextId = state.contextId } = reply;
  const next = { host: state.host, nonce: randomUUID(), answered: state.answered, contextId, task };
  if (said) return afterSaid(keyring, next, said, sent);
  if (task && Date.now() - since < LONGEST_TASK_MS)
    return { outcome: remembering({ ...next, following: { since, sent } }, checkLater(since)) };
  if (task) await caller.cancel(state, task.id);
  return { outcome: remembering({ ...next, task: undefined }, afterFailure(ended ?? TOO_SLOW)) };
}
