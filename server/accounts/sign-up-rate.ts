import { RateLimiterMemory } from "rate-limiter-flexible";
import type { Uses } from "../platform/platform";
import { Refusal } from "../platform/refusal";

const SIGN_UPS_A_MINUTE = 10;
const signUps = new RateLimiterMemory({ points: SIGN_UPS_A_MINUTE, duration: 60 });

export async function countSignUp({ config }: Uses<"config">, client: string): Promise<void> {
  if (!config.rateLimits) return;
  const { consumedPoints, msBeforeNext } = await signUps.penalty(client);
  if (consumedPoints <= SIGN_UPS_A_MINUTE) return;
  throw new Refusal("too_many_sign_ups", `One client may make ${SIGN_UPS_A_MINUTE} sign-ups a minute.`, {
    retryAfterSeconds: Math.ceil(msBeforeNext / 1000),
  });
}
