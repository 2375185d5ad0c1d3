// Preloaded into a test's server. Shifts `Date` by the offset that the harness sends, and leaves timers alone.
import { getEnvironmentData, isMainThread, setEnvironmentData } from "node:worker_threads";

const RealDate = Date;
// Next's thread loads this file too, and reads the same clock.
const offset = new Float64Array(getEnvironmentData("offset") ?? new SharedArrayBuffer(8));
const now = () => RealDate.now() + offset[0];

const ShiftedDate = new Proxy(RealDate, {
  construct: (target, args, newTarget) => Reflect.construct(target, args.length > 0 ? args : [now()], newTarget),
  apply: () => new RealDate(now()).toString(),
  get: (target, name) => (name === "now" ? now : Reflect.get(target, name)),
});
if (process.env.TEST_CLOCK_OFFSET) globalThis.Date = ShiftedDate;

if (isMainThread) {
  offset[0] = Number(process.env.TEST_CLOCK_OFFSET ?? 0);
  setEnvironmentData("offset", offset.buffer);
  process.on("message", (message) => {
    offset[0] = message.clockOffset;
    process.send(message);
  });

  // The channel closes however the test run ends, so no server outlives it.
  process.on("disconnect", () => process.kill(process.pid, "SIGKILL"));
  process.channel?.unref();
}
